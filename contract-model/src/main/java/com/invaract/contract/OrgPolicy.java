package com.invaract.contract;

import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an organization asks of every contract: one policy file, or one overlay.
 *
 * @param injectedRules rules that every job must follow, beside those of its contract
 * @param requiredOptions the verification options that must be on, by their names in settings
 * @param customPolicyTypes policy type to the name of the class that verifies it
 * @param notices the warnings from reading the file
 */
public record OrgPolicy(
    List<Policy> policies,
    List<Exemption> exemptions,
    List<Rule> injectedRules,
    Set<String> requiredOptions,
    Map<String, String> customPolicyTypes,
    List<Problem> notices) {
  public OrgPolicy {
    policies = List.copyOf(policies);
    exemptions = List.copyOf(exemptions);
    injectedRules = List.copyOf(injectedRules);
    requiredOptions = Set.copyOf(requiredOptions);
    customPolicyTypes = Map.copyOf(customPolicyTypes);
    notices = List.copyOf(notices);
  }

  /** Whether a contract that breaks a policy stops its job. */
  public enum Mode {
    ENFORCE,
    WARN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The datasets that a policy looks at. */
  public enum Scope {
    INPUTS,
    OUTPUTS,
    ALL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * One requirement.
   *
   * @param sensitivityTag when set, only datasets that have a field with this tag are looked at
   * @param parameters the keys of its type: strings, and lists and maps of them
   */
  public record Policy(
      String id,
      String type,
      @Nullable String description,
      Mode mode,
      Scope scope,
      @Nullable String sensitivityTag,
      Map<String, Object> parameters,
      Position position) {
    public Policy {
      parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    }

    public Optional<String> text(String key) {
      return Optional.ofNullable(parameters.get(key)).map(Object::toString);
    }

    /** The values under {@code key}; none when it is absent. */
    public List<String> strings(String key) {
      return parameters.get(key) instanceof List<?> list
          ? list.stream().map(String::valueOf).toList()
          : text(key).stream().toList();
    }
  }

  /**
   * Frees one contract from some policies of the same file.
   *
   * @param reviewBy the last day on which it holds; null when it never lapses
   */
  public record Exemption(
      String contractId,
      List<String> policyIds,
      String reason,
      @Nullable LocalDate reviewBy,
      Position position) {
    public Exemption {
      policyIds = List.copyOf(policyIds);
    }

    public boolean holdsOn(LocalDate day) {
      return reviewBy == null || !day.isAfter(reviewBy);
    }
  }
}
