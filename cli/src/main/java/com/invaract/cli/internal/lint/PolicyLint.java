package com.invaract.cli.internal.lint;

import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.Diagnostic.Severity;
import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.Position;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.policy.Policies;
import com.invaract.verification.spi.policy.PolicyOutcome;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Policy findings, each placed in the contract, since that is the file to change. */
public record PolicyLint(List<OrgPolicy> policies, LocalDate today) {
  public List<Diagnostic> check(Contract contract) {
    PolicyOutcome outcome =
        Policies.apply(contract, policies, today, PolicyLint.class.getClassLoader());
    List<Diagnostic> findings = new ArrayList<>();
    outcome.violations().forEach(each -> findings.add(finding(Severity.ERROR, each, contract)));
    outcome.warnings().forEach(each -> findings.add(finding(Severity.WARNING, each, contract)));
    return findings;
  }

  private static Diagnostic finding(Severity severity, Violation violation, Contract contract) {
    if (violation.rule() == null) {
      return Diagnostic.of(severity, violation);
    }
    Position place = contract.position();
    String message = violation.message();
    for (Dataset dataset :
        Stream.concat(contract.inputs().stream(), contract.outputs().stream()).toList()) {
      String rest =
          message.replaceFirst(Pattern.quote(", at " + dataset.position()) + "(?!\\d)", "");
      if (!rest.equals(message)) {
        place = dataset.position();
        message = rest;
      }
    }
    return new Diagnostic(
        severity,
        violation.type().name(),
        message + " (" + violation.position() + ")",
        violation.remediation(),
        place);
  }
}
