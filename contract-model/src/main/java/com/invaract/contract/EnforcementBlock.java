package com.invaract.contract;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The settings that a contract carries under {@code enforcement}.
 *
 * @param onViolation {@code fail} or {@code warn}; null when the contract leaves it open
 * @param switchedOn the keys that are true: {@code failOnMissingOutput} and the options
 */
public record EnforcementBlock(
    @Nullable String onViolation,
    List<String> scratch,
    List<String> allowCommands,
    Set<String> switchedOn) {
  /** That of a contract which sets nothing. */
  public static final EnforcementBlock NONE =
      new EnforcementBlock(null, List.of(), List.of(), Set.of());

  public EnforcementBlock {
    scratch = List.copyOf(scratch);
    allowCommands = List.copyOf(allowCommands);
    switchedOn = Collections.unmodifiableSet(new TreeSet<>(switchedOn));
  }
}
