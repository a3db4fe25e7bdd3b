package com.invaract.contract.spi;

import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells when no option runs the constraints or checks that a contract puts on its outputs. */
public final class IdleConstraints {
  private IdleConstraints() {}

  /** The notice, at the first of them. {@code optionsOn} holds the options' keys. */
  public static Optional<Problem> notice(Contract contract, Set<String> optionsOn) {
    if (optionsOn.contains("runtimeDataQuality")) {
      return Optional.empty();
    }
    Optional<Problem> constraints =
        optionsOn.contains("staticDataQuality") ? Optional.empty() : constraints(contract);
    return contract.outputs().stream()
        .flatMap(output -> checks(output, constraints.isPresent()).stream())
        .findFirst()
        .or(() -> constraints);
  }

  private static Optional<Problem> checks(Dataset output, boolean withConstraints) {
    List<DatasetCheck> checks = output.checks();
    if (checks.isEmpty() && output.option(DatasetOption.QUARANTINE) == null) {
      return Optional.empty();
    }
    String message =
        "the outputs' %s%s are idle: %s is not checked until runtimeDataQuality is on, under 'enforcement', as a setting or by a policy"
            .formatted(
                withConstraints ? "constraints and " : "",
                checks.isEmpty() ? "quarantines" : "checks",
                checks.isEmpty() ? "a row" : Quoted.bare(checks.get(0).toString()));
    Position at = checks.isEmpty() ? output.position().of("quarantine") : checks.get(0).position();
    return Optional.of(new Problem(Problem.Severity.NOT_CHECKED, message, at));
  }

  private static Optional<Problem> constraints(Contract contract) {
    String message =
        "the outputs' constraints are idle: nothing checks them until staticDataQuality or"
            + " runtimeDataQuality is on, under 'enforcement', as a setting or by a policy";
    return contract.outputs().stream()
        .flatMap(output -> withMembers(output.fields()))
        .filter(field -> !field.constraints().isEmpty())
        .findFirst()
        .map(field -> field.position().of("constraints"))
        .map(position -> new Problem(Problem.Severity.NOT_CHECKED, message, position));
  }

  private static Stream<Field> withMembers(List<Field> fields) {
    return fields.stream()
        .flatMap(field -> Stream.concat(Stream.of(field), withMembers(field.properties())));
  }
}
