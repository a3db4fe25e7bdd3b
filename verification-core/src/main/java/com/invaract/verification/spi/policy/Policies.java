package com.invaract.verification.spi.policy;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.OrgPolicy.Exemption;
import com.invaract.contract.OrgPolicy.Policy;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.BuiltInPolicy;
import com.invaract.contract.spi.Quoted;
import com.invaract.verification.CustomPolicyVerifier.Breach;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.dataset.Locations;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Applies policy files to a contract. Each is evaluated alone, so a later one can only add. */
public final class Policies {
  private final Contract contract;
  private final LocalDate today;
  private final ClassLoader loader;
  private final List<Violation> violations = new ArrayList<>();
  private final List<Violation> warnings = new ArrayList<>();

  private Policies(Contract contract, LocalDate today, ClassLoader loader) {
    this.contract = contract;
    this.today = today;
    this.loader = loader;
  }

  /**
   * Judges the contract, and adds the rules and options that the policies ask for.
   *
   * @param contract with its variables and references filled in where they can be
   * @param loader finds the classes of custom policy types
   */
  public static PolicyOutcome apply(
      Contract contract, List<OrgPolicy> policies, LocalDate today, ClassLoader loader) {
    Policies run = new Policies(contract, today, loader);
    VerificationOptions options = VerificationOptions.defaults();
    for (OrgPolicy file : policies) {
      file.notices().forEach(run::warnOf);
      file.policies().forEach(policy -> run.evaluate(file, policy));
      for (Check check : Check.values()) {
        options = file.requiredOptions().contains(check.key()) ? options.with(check) : options;
      }
    }
    return new PolicyOutcome(
        InjectedRules.addTo(contract, policies), options, run.violations, run.warnings);
  }

  private void warnOf(Problem notice) {
    warnings.add(
        Violation.of(
                ViolationType.ORG_POLICY_VIOLATION, notice.message(), "Correct the policy file.")
            .withPosition(notice.position()));
  }

  private void evaluate(OrgPolicy file, Policy policy) {
    List<Exemption> exemptions =
        file.exemptions().stream()
            .filter(exemption -> exemption.contractId().equals(contract.id()))
            .filter(exemption -> exemption.policyIds().contains(policy.id()))
            .toList();
    List<Dataset> datasets = PolicyScope.of(contract, policy);
    if (exemptions.stream().anyMatch(exemption -> exemption.holdsOn(today))
        || (policy.sensitivityTag() != null && datasets.isEmpty())) {
      return;
    }
    String lapse =
        exemptions.stream()
            .map(Exemption::reviewBy)
            .filter(Objects::nonNull)
            .max(Comparator.naturalOrder())
            .map(day -> "; its exemption lapsed after " + day)
            .orElse("");
    Optional<BuiltInPolicy> builtIn = BuiltInPolicy.named(policy.type());
    List<Breach> breaches =
        builtIn.isPresent()
            ? BuiltInPolicies.verify(builtIn.get(), contract, policy, datasets)
            : CustomPolicies.verify(file, loader, contract, policy, datasets);
    for (Breach breach : breaches) {
      (policy.mode() == OrgPolicy.Mode.ENFORCE ? violations : warnings)
          .add(violation(policy, breach, lapse));
    }
    if (builtIn.equals(Optional.of(BuiltInPolicy.REQUIRE_ABSOLUTE_LOCATION))) {
      AbsoluteLocations.undecided(datasets).forEach(b -> warnings.add(violation(policy, b, "")));
    }
  }

  private static Violation violation(Policy policy, Breach breach, String lapse) {
    Dataset dataset = breach.dataset();
    String description = policy.description();
    String why = description == null ? "" : " (" + Quoted.bare(description.strip()) + ")";
    String where =
        dataset != null && dataset.position().isKnown() ? ", at " + dataset.position() : "";
    String message =
        "policy " + Quoted.of(policy.id()) + why + ": " + breach.message() + where + lapse;
    return Violation.of(ViolationType.ORG_POLICY_VIOLATION, message, breach.remediation())
        .withLocation(dataset == null ? null : Locations.shown(dataset.location()))
        .withRule(policy.id())
        .withPosition(policy.position());
  }
}
