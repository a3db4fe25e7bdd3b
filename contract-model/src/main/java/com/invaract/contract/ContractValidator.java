package com.invaract.contract;

import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.validate.ContractChecks;
import com.invaract.contract.spi.Quoted;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what is wrong with a contract, whether it was read from a file or built in code. */
public final class ContractValidator {
  private ContractValidator() {}

  /** Every error and warning, in the order of their lines. The parser has already run this. */
  public static List<Problem> validate(Contract contract) {
    ProblemCollector faults = new ProblemCollector();
    try {
      ContractChecks.check(contract, faults);
      return faults.list();
    } catch (InvalidFileException tooMany) {
      return tooMany.problems();
    }
  }

  /**
   * An error for each dataset that has no location. A contract read from ODCS is valid without
   * locations, but can't be enforced.
   */
  public static List<Problem> unlocated(Contract contract) {
    Map<Position, String> explanations = new HashMap<>();
    for (Problem notice : contract.notices()) {
      if (notice.message().contains("'location'")) {
        explanations.putIfAbsent(notice.position(), notice.message());
      }
    }
    return Stream.concat(contract.inputs().stream(), contract.outputs().stream())
        .filter(dataset -> dataset.location().isBlank())
        .map(
            dataset ->
                Problem.error(
                    dataset.position(),
                    explanations.getOrDefault(
                        dataset.position(), Quoted.of(dataset.name()) + " has no 'location'")))
        .toList();
  }
}
