package com.invaract.contract.spi;

import com.invaract.contract.Contract;
import com.invaract.contract.Field;
import com.invaract.contract.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells when no option checks the constraints that a contract puts on its outputs. */
public final class IdleConstraints {
  private IdleConstraints() {}

  /** The notice, at the first such field. {@code optionsOn} holds the options' keys. */
  public static Optional<Problem> notice(Contract contract, Set<String> optionsOn) {
    if (optionsOn.contains("staticDataQuality") || optionsOn.contains("runtimeDataQuality")) {
      return Optional.empty();
    }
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
