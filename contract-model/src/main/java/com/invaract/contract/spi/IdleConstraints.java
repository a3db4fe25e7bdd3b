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
  private static final String STATIC = "staticDataQuality";
  private static final String RUNTIME = "runtimeDataQuality";

  private IdleConstraints() {}

  /**
   * The notice, at the first of them.
   *
   * @param optionsOn the keys of the options that are on
   * @param refused the keys of the options that the engine refuses, which the notice won't suggest
   */
  public static Optional<Problem> notice(
      Contract contract, Set<String> optionsOn, Set<String> refused) {
    if (optionsOn.contains(RUNTIME)) {
      return Optional.empty();
    }
    Optional<Problem> constraints =
        optionsOn.contains(STATIC) ? Optional.empty() : constraints(contract, refused);
    return contract.outputs().stream()
        .flatMap(output -> checks(output, constraints.isPresent(), refused).stream())
        .findFirst()
        .or(() -> constraints);
  }

  private static Optional<Problem> checks(
      Dataset output, boolean withConstraints, Set<String> refused) {
    List<DatasetCheck> checks = output.checks();
    if (checks.isEmpty() && output.option(DatasetOption.QUARANTINE) == null) {
      return Optional.empty();
    }
    String message =
        "the outputs' %s%s are idle: nothing checks %s%s"
            .formatted(
                withConstraints ? "constraints and " : "",
                checks.isEmpty() ? "quarantines" : "checks",
                checks.isEmpty() ? "the rows" : Quoted.bare(checks.get(0).toString()),
                remedy(refused, RUNTIME));
    Position at = checks.isEmpty() ? output.position().of("quarantine") : checks.get(0).position();
    return Optional.of(new Problem(Problem.Severity.NOT_CHECKED, message, at));
  }

  private static Optional<Problem> constraints(Contract contract, Set<String> refused) {
    String message =
        "the outputs' constraints are idle: nothing checks them" + remedy(refused, STATIC, RUNTIME);
    return contract.outputs().stream()
        .flatMap(output -> withMembers(output.fields()))
        .filter(field -> !field.constraints().isEmpty())
        .findFirst()
        .map(field -> field.position().of("constraints"))
        .map(position -> new Problem(Problem.Severity.NOT_CHECKED, message, position));
  }

  private static String remedy(Set<String> refused, String... options) {
    List<String> usable = Stream.of(options).filter(option -> !refused.contains(option)).toList();
    return usable.isEmpty()
        ? ", because this installation of Invaract sees no rows"
        : " until you turn on %s, in a setting, a policy or the contract's 'enforcement'"
            .formatted(String.join(" or ", usable));
  }

  private static Stream<Field> withMembers(List<Field> fields) {
    return fields.stream()
        .flatMap(field -> Stream.concat(Stream.of(field), withMembers(field.properties())));
  }
}
