package com.invaract.verification.spi;

import com.invaract.contract.Contract;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.Rule;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.Types;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Something that a contract may ask for, and that an engine's adapter may be unable to check. */
public enum Capability {
  FORMAT("check.format", dataset(d -> d.format() != null, "format")),
  SAVE_MODE("check.saveMode", dataset(d -> d.saveMode() != null, "saveMode")),
  CATALOG_REGISTRATION(
      "check.catalogRegistration",
      dataset(d -> d.catalog() != null && d.catalog().required(), "catalog")),
  PARTITIONING(
      "check.partitioning",
      dataset(
          d ->
              d.partitionOverwriteMode() != null
                  || d.fields().stream().anyMatch(Field::partitioned),
          "schema")),
  NESTED_TYPES(
      "check.nestedTypes",
      dataset(d -> d.fields().stream().anyMatch(Capability::isNested), "schema")),
  ROW_CHANGE_RULES(
      "rules.rowChanges",
      rule("merge_condition", "forbid_unconditional_delete", "allowed_update_columns")),
  PLAN_RULES(
      "rules.plan",
      rule(
          "required_group_by",
          "required_join_columns",
          "required_filter_columns",
          "forbid_cross_join")),
  SENSITIVE_FLOW("rules.sensitiveFlow", rule("forbid_sensitive_flow")),
  LOSSY_CASTS("rules.lossyCast", rule("forbid_lossy_cast")),
  CUSTOM_RULES("rules.custom", Capability::customRule),
  STATIC_DATA_QUALITY("option.staticDataQuality", option(Check.STATIC_DATA_QUALITY)),
  RUNTIME_DATA_QUALITY("option.runtimeDataQuality", option(Check.RUNTIME_DATA_QUALITY)),
  DATASET_CHECKS("check.datasetChecks", atRunTime(d -> !d.checks().isEmpty(), "checks")),
  QUARANTINE(
      "check.quarantine", atRunTime(d -> d.option(DatasetOption.QUARANTINE) != null, "quarantine")),
  ROLE_CONSISTENCY("option.roleConsistency", option(Check.ROLE_CONSISTENCY)),
  FINGERPRINTS("option.computeFingerprint", option(Check.COMPUTE_FINGERPRINT));

  private final String id;

  @SuppressWarnings("ImmutableEnumChecker") // Each is a lambda without state.
  private final Need need;

  Capability(String id, Need need) {
    this.id = id;
    this.need = need;
  }

  /** As findings and the manual name it. */
  public String id() {
    return id;
  }

  /** The options that an engine which lacks these capabilities refuses. */
  public static Set<Check> refusedOptions(Set<Capability> lacking) {
    Set<String> ids = lacking.stream().map(Capability::id).collect(Collectors.toSet());
    return Stream.of(Check.values())
        .filter(check -> ids.contains("option." + check.key()))
        .collect(Collectors.toUnmodifiableSet());
  }

  /**
   * One finding for each capability that is asked for and lacking.
   *
   * @param lacking what the adapter can't check, each with its reason
   */
  public static List<Violation> unsupported(
      String adapter,
      Map<Capability, String> lacking,
      Contract contract,
      VerificationOptions options) {
    List<Violation> violations = new ArrayList<>();
    for (Capability capability : new TreeMap<>(lacking).keySet()) {
      Optional<Position> asked = capability.need.where(contract, options);
      if (asked.isPresent()) {
        violations.add(
            Violation.of(
                    ViolationType.UNSUPPORTED_CONTRACT_FEATURE,
                    "%s is asked for, but %s can't check it: %s"
                        .formatted(capability.id, adapter, lacking.get(capability)),
                    "Take it out of the contract, setting or policy that asks for it, or run the job where it can be checked.")
                .withValues(capability.id, "unsupported by " + adapter)
                .withPosition(asked.get()));
      }
    }
    return violations;
  }

  private interface Need {
    /** The first place that asks for the capability. */
    Optional<Position> where(Contract contract, VerificationOptions options);
  }

  private static Need dataset(Predicate<Dataset> asks, String key) {
    return (contract, options) ->
        Stream.concat(contract.inputs().stream(), contract.outputs().stream())
            .filter(asks)
            .findFirst()
            .map(d -> d.position().of(key));
  }

  private static Need atRunTime(Predicate<Dataset> asks, String key) {
    return (contract, options) ->
        contract.outputs().stream()
            .filter(output -> options.has(Check.RUNTIME_DATA_QUALITY) && asks.test(output))
            .findFirst()
            .map(output -> output.position().of(key));
  }

  private static Need rule(String... types) {
    return (contract, options) -> firstRule(contract, Set.of(types));
  }

  private static Optional<Position> customRule(Contract contract, VerificationOptions options) {
    return firstRule(contract, contract.customRuleTypes().keySet());
  }

  private static Optional<Position> firstRule(Contract contract, Set<String> types) {
    return contract.rules().stream()
        .filter(rule -> types.contains(rule.type()))
        .findFirst()
        .map(Rule::position);
  }

  private static Need option(Check check) {
    return (contract, options) ->
        options.has(check) ? Optional.of(Position.NONE) : Optional.empty();
  }

  private static boolean isNested(Field field) {
    return Stream.of(DataType.Family.ARRAY, DataType.Family.OBJECT)
        .anyMatch(family -> Types.accepts(family, field.type(), CaseSensitivity.EXACT));
  }
}
