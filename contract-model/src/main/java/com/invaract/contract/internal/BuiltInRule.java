package com.invaract.contract.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The rule types that need no custom verifier, and the keys that each takes. */
public enum BuiltInRule {
  MERGE_CONDITION,
  FORBID_UNCONDITIONAL_DELETE,
  ALLOWED_UPDATE_COLUMNS,
  REQUIRED_GROUP_BY,
  REQUIRED_JOIN_COLUMNS,
  REQUIRED_FILTER_COLUMNS,
  FORBID_CROSS_JOIN,
  FORBID_SENSITIVE_FLOW,
  FORBID_LOSSY_CAST,
  COMPATIBILITY;

  /** The one key whose value is a flag. All others but {@code mode} hold lists. */
  public static final String INCLUDE_MERGE = "includeMerge";

  public static Optional<BuiltInRule> named(String type) {
    return Arrays.stream(values()).filter(rule -> rule.type().equalsIgnoreCase(type)).findFirst();
  }

  public String type() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Whether it is so new that a contract may already have a custom rule of its name. */
  public boolean yieldsToCustomRule() {
    return this == COMPATIBILITY || this == FORBID_LOSSY_CAST;
  }

  /** Its keys beside {@code type} and {@code outputs}. The first, if any, must be given. */
  public List<String> keys() {
    return switch (this) {
      case FORBID_UNCONDITIONAL_DELETE, FORBID_CROSS_JOIN, FORBID_LOSSY_CAST -> List.of();
      case ALLOWED_UPDATE_COLUMNS -> List.of("columns", INCLUDE_MERGE);
      case COMPATIBILITY -> List.of(CompatibilityMode.KEY);
      case FORBID_SENSITIVE_FLOW -> List.of("tags", "allowVia");
      case MERGE_CONDITION, REQUIRED_GROUP_BY, REQUIRED_JOIN_COLUMNS, REQUIRED_FILTER_COLUMNS ->
          List.of("columns");
    };
  }
}
