package com.invaract.verification;

import java.util.EnumSet;
import org.jspecify.annotations.Nullable;

/** The optional checks that are on. Immutable; all are off by default. */
public final class VerificationOptions {
  /** One optional check. */
  public enum Check {
    REJECT_UNDECLARED_INPUTS("rejectUndeclaredInputs"),
    REJECT_UNDECLARED_FIELDS("rejectUndeclaredFields"),
    REJECT_OPAQUE_INPUTS("rejectOpaqueInputs"),
    STATIC_DATA_QUALITY("staticDataQuality"),
    RUNTIME_DATA_QUALITY("runtimeDataQuality"),
    ROLE_CONSISTENCY("roleConsistency"),
    COMPUTE_FINGERPRINT("computeFingerprint");

    private final String key;

    Check(String key) {
      this.key = key;
    }

    /** Its name in settings and policies. */
    public String key() {
      return key;
    }
  }

  private static final VerificationOptions DEFAULTS =
      new VerificationOptions(EnumSet.noneOf(Check.class));

  private final EnumSet<Check> on;

  private VerificationOptions(EnumSet<Check> on) {
    this.on = on;
  }

  public static VerificationOptions defaults() {
    return DEFAULTS;
  }

  public VerificationOptions with(Check check) {
    EnumSet<Check> more = EnumSet.copyOf(on);
    more.add(check);
    return new VerificationOptions(more);
  }

  /** The checks that are on here or in {@code other}. */
  public VerificationOptions with(VerificationOptions other) {
    EnumSet<Check> both = EnumSet.copyOf(on);
    both.addAll(other.on);
    return new VerificationOptions(both);
  }

  public boolean has(Check check) {
    return on.contains(check);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof VerificationOptions options && on.equals(options.on);
  }

  @Override
  public int hashCode() {
    return on.hashCode();
  }

  @Override
  public String toString() {
    return on.stream().map(Check::key).toList().toString();
  }
}
