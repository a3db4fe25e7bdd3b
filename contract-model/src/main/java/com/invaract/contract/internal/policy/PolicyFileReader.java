package com.invaract.contract.internal.policy;

import com.invaract.contract.OrgPolicy;
import com.invaract.contract.OrgPolicy.Exemption;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.Position;
import com.invaract.contract.Rule;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.read.RuleReader;
import com.invaract.contract.internal.validate.EnforcementChecks;
import com.invaract.contract.internal.validate.RuleChecks;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.BuiltInPolicy;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and checks a whole policy file. */
public final class PolicyFileReader {
  private static final List<String> KEYS =
      List.of(
          "version",
          "description",
          "policies",
          "exemptions",
          "inject",
          "customPolicyTypes",
          "$schema");

  private PolicyFileReader() {}

  public static OrgPolicy read(YamlSection root) {
    ProblemCollector faults = root.faults();
    root.allowOnly("a policy file", KEYS);
    root.require("version", "the policy file");
    root.parsed(
        "version",
        version -> Optional.of(version).filter(v -> v.matches("1(\\.[0-9]+){0,2}")),
        "1, the only version of this format");
    Map<String, String> customTypes = customTypes(root);
    List<Policy> policies =
        root.sections("policies").stream()
            .map(policy -> PolicyReader.read(policy, customTypes.keySet()))
            .toList();
    Set<String> ids = new LinkedHashSet<>();
    for (Policy policy : policies) {
      if (!ids.add(policy.id()) && !policy.id().isEmpty()) {
        faults.error(policy.position().of("id"), "duplicate policy " + Quoted.of(policy.id()));
      }
    }
    List<Exemption> exemptions =
        root.sections("exemptions").stream().map(exemption -> exemption(exemption, ids)).toList();
    Optional<YamlSection> inject = root.section("inject");
    inject.ifPresent(it -> it.allowOnly("'inject'", List.of("rules", "minVerificationOptions")));
    List<Rule> rules =
        inject.stream().flatMap(it -> it.sections("rules").stream()).map(RuleReader::read).toList();
    rules.forEach(rule -> RuleChecks.check(rule, Set.of(), faults));
    Set<String> options =
        inject
            .flatMap(it -> it.section("minVerificationOptions"))
            .map(PolicyFileReader::options)
            .orElse(Set.of());
    faults.throwIfAnyError();
    return new OrgPolicy(policies, exemptions, rules, options, customTypes, faults.list());
  }

  private static Map<String, String> customTypes(YamlSection root) {
    Map<String, String> types = root.textsByKey("customPolicyTypes");
    Position at = root.at("customPolicyTypes");
    types.forEach(
        (type, className) -> {
          if (BuiltInPolicy.named(type).isPresent()) {
            root.faults().error(at, Quoted.of(type) + " is built in and can't be a custom policy");
          } else if (className.isBlank()) {
            root.faults().error(at, "custom policy " + Quoted.of(type) + " names no class");
          }
        });
    return types;
  }

  private static Exemption exemption(YamlSection exemption, Set<String> policyIds) {
    exemption.allowOnly("an exemption", List.of("contractId", "policyIds", "reason", "reviewBy"));
    Stream.of("contractId", "policyIds", "reason")
        .forEach(key -> exemption.require(key, "an exemption"));
    List<String> exempted = exemption.texts("policyIds");
    for (String id : exempted) {
      if (!policyIds.contains(id)) {
        String message =
            "the exemption from %s has no effect, as this file has no such policy; %s"
                .formatted(Quoted.of(id), NearestWord.advice(id, policyIds));
        exemption.faults().warning(exemption.at("policyIds"), message);
      }
    }
    return new Exemption(
        exemption.text("contractId", ""),
        exempted,
        exemption.text("reason", ""),
        exemption.parsed("reviewBy", PolicyFileReader::date, "a date such as 2027-06-30"),
        exemption.position());
  }

  private static Set<String> options(YamlSection options) {
    options.allowOnly("'minVerificationOptions'", EnforcementChecks.OPTIONS);
    return EnforcementChecks.OPTIONS.stream()
        .filter(key -> options.flag(key, false))
        .collect(Collectors.toSet());
  }

  private static Optional<LocalDate> date(String text) {
    try {
      return Optional.of(LocalDate.parse(text.strip()));
    } catch (DateTimeException notADate) {
      return Optional.empty();
    }
  }
}
