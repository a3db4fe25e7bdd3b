package com.invaract.verification.spi;

import com.invaract.contract.Contract;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.internal.structure.InputCheck;
import com.invaract.verification.internal.structure.OutputCheck;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.PrivateNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs every active check of one contract on a write. Thread-safe. */
public final class Verifier {
  private static final int LOCATIONS_SHOWN = 10;

  private final Declarations declared;
  private final VerificationOptions options;
  private final LogicChecks logic;

  /**
   * Compiles a valid contract whose locations are filled in.
   *
   * @param refused the options that the engine refuses, which no fix may suggest
   * @param defaultRoot the engine's default file system
   * @param loader finds the classes of custom rules
   */
  public Verifier(
      Contract contract,
      VerificationOptions options,
      Set<Check> refused,
      String defaultRoot,
      ClassLoader loader) {
    this.declared = new Declarations(contract, defaultRoot);
    this.options = options;
    this.logic = new LogicChecks(contract, options, refused, loader);
  }

  public Declarations declarations() {
    return declared;
  }

  public VerificationOptions options() {
    return options;
  }

  /** Whether a check may ask a write for its plan. */
  public boolean mayNeedLogic() {
    return logic.mayNeedLogic();
  }

  public WriteVerdict verify(Write written, CaseSensitivity names) {
    Optional<Match<Dataset>> match = declared.output(written.target());
    Write write =
        match
            .map(found -> whole(written, found, names))
            .orElseGet(() -> PrivateNames.hide(written, List.of()));
    Dataset output = match.map(Match::first).orElse(null);
    boolean hasRows = write.operation() != Operation.ALTER && write.operation() != Operation.REMOVE;

    Findings findings = new Findings();
    if (output != null) {
      OutputCheck.run(output, write, names, options.has(Check.REJECT_UNDECLARED_FIELDS), findings);
    } else {
      findings.add(
          hasRows || movesAnOutput(write) ? wrongLocation(write) : undeclaredChange(write));
    }
    if (hasRows) {
      new InputCheck(declared, write, output, names, options, findings).run();
    }
    if (hasRows || (output != null && write.operation() == Operation.ALTER)) {
      List<String> directories = new ArrayList<>(0);
      if (match.isPresent()) {
        for (Member column : StoragePaths.directoryColumns(match.get().below())) {
          directories.add(column.name());
        }
      }
      logic.check(matched(write, output, names, directories), findings);
    }
    return new WriteVerdict(
        write,
        match.map(Match::declarations).orElse(List.of()),
        findings.toResult(declared.contract().reference()),
        findings.checks());
  }

  /** One finding for each output that is not optional, and whose name is not in {@code checked}. */
  public VerificationResult missingOutputs(Set<String> checked) {
    return VerificationResult.of(
        declared.contract().reference(),
        declared.contract().outputs().stream()
            .filter(output -> !output.optional() && !checked.contains(output.name()))
            .map(Verifier::missing)
            .toList());
  }

  private static Write whole(Write write, Match<Dataset> output, CaseSensitivity names) {
    return PrivateNames.hide(write, output.first().fields())
        .underDirectories(StoragePaths.directoryColumns(output.below()), names);
  }

  private MatchedWrite matched(
      Write write, @Nullable Dataset output, CaseSensitivity names, List<String> directories) {
    return new MatchedWrite(
        write,
        output,
        read -> declared.input(read.dataset()).map(Match::first),
        declared::holders,
        names,
        directories);
  }

  private boolean movesAnOutput(Write write) {
    return write.sources().reads().stream()
        .anyMatch(former -> declared.output(former.dataset()).isPresent());
  }

  private Violation wrongLocation(Write write) {
    List<Dataset> outputs = declared.contract().outputs();
    String expected =
        Explanation.some(outputs, LOCATIONS_SHOWN, output -> Locations.shown(output.location()));
    return Violation.of(
            ViolationType.OUTPUT_LOCATION_MISMATCH,
            write.target().describe() + " is not a declared output; the contract has " + expected,
            "Write to a declared location or declare this one. If the data is temporary, list its location in the scratch setting.")
        .withLocation(write.target().location())
        .withValues(expected, write.target().location())
        .withPosition(
            outputs.size() == 1
                ? outputs.get(0).position().of("location")
                : declared.contract().position().of("outputs"));
  }

  private Violation undeclaredChange(Write write) {
    Optional<Dataset> input = declared.input(write.target()).map(Match::first);
    if (input.isPresent()) {
      return Violation.of(
              ViolationType.UNVERIFIABLE_WRITE,
              "%s would change %s, which the contract declares as input '%s' and not as an output"
                  .formatted(write.command(), write.target().describe(), input.get().name()),
              "Take the statement out of this job, or declare that dataset as an output too.")
          .withValues(null, write.command())
          .withPosition(input.get().position());
    }
    return Violation.of(
            ViolationType.UNVERIFIABLE_WRITE,
            "%s would change %s, which is not a declared output"
                .formatted(write.command(), write.target().describe()),
            "Declare it as an output, list it in the scratch setting if it is temporary, or take the statement out of this job.")
        .withValues(null, write.command())
        .withPosition(declared.contract().position().of("outputs"));
  }

  private static Violation missing(Dataset output) {
    String location = Locations.shown(output.location());
    return Violation.of(
            ViolationType.MISSING_OUTPUT,
            "output '" + output.name() + "' at " + location + " was never written",
            "Find out why the job skipped it. If only some runs write it, declare it optional: true. If the job no longer makes it, take it out of the contract.")
        .withLocation(location)
        .withPosition(output.position());
  }
}
