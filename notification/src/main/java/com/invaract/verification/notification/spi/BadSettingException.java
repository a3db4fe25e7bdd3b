package com.invaract.verification.notification.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One key of a sink's configuration is wrong. */
public final class BadSettingException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final String key;
  private final String problem;
  private final @Nullable String nearest;

  /** {@code problem} continues a sentence that starts with the key. */
  public BadSettingException(String key, String problem) {
    this(key, problem, null);
  }

  BadSettingException(String key, String problem, @Nullable String nearest) {
    this.key = key;
    this.problem = problem;
    this.nearest = nearest;
  }

  /** The same fault, with its key spelt as the enclosing configuration spells it. */
  public BadSettingException under(String prefix) {
    return new BadSettingException(
        prefix + key, problem, nearest == null ? null : prefix + nearest);
  }

  @Override
  public String getMessage() {
    return FailureMessages.redact(
        key + " " + problem + (nearest == null ? "" : "; did you mean " + nearest + "?"),
        List.of());
  }
}
