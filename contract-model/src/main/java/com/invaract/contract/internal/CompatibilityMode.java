package com.invaract.contract.internal;

import com.invaract.contract.Rule;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code mode} of a {@code compatibility} rule. */
public enum CompatibilityMode {
  BACKWARD,
  FORWARD,
  FULL,
  NONE;

  public static final String KEY = "mode";

  /** Empty for a rule of another type, and for a mode that is not known. */
  public static Optional<CompatibilityMode> of(Rule rule) {
    String typed = String.join(",", rule.strings(KEY)).strip();
    boolean applies = rule.type().equals(BuiltInRule.COMPATIBILITY.type());
    return Stream.of(values()).filter(m -> applies && m.name().equalsIgnoreCase(typed)).findFirst();
  }

  public boolean forbidsBreakingChanges() {
    return this == BACKWARD || this == FULL;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
