package com.invaract.verification.internal.structure;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.Position;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.UnverifiableInput;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares what a write reads with the declared inputs.
 *
 * @param output null when the write matches none
 */
public record InputCheck(
    Declarations declared,
    Write write,
    @Nullable Dataset output,
    CaseSensitivity names,
    VerificationOptions options,
    Findings findings) {

  public void run() {
    Set<String> seen = new HashSet<>();
    for (Read read : write.sources().reads()) {
      Optional<Match<Dataset>> match = declared.input(read.dataset());
      for (Dataset input : match.map(Match::declarations).orElse(List.of())) {
        seen.add(input.name());
        compare(input, read, match.orElseThrow().below());
      }
      if (options.has(Check.REJECT_UNDECLARED_INPUTS) && !isChangedInPlace(read)) {
        rejectIfUndeclared(read, match);
      }
    }
    if (write.operation() == Operation.MERGE) {
      declared
          .input(write.target())
          .ifPresent(found -> found.declarations().forEach(input -> seen.add(input.name())));
    }
    // An UPDATE or DELETE doesn't have to read the output's inputs.
    if (write.operation() == Operation.WRITE || write.operation() == Operation.MERGE) {
      for (Dataset input : declared.expectedInputs(output)) {
        if (!seen.contains(input.name())) {
          notRead(input);
        }
      }
    }
    if (options.has(Check.REJECT_OPAQUE_INPUTS) && !write.sources().opaque().isEmpty()) {
      String steps = String.join(", ", write.sources().opaque());
      findings.add(
          Violation.of(
                  ViolationType.UNVERIFIABLE_WRITE,
                  "the write to %s takes rows from a step that hides what it reads: %s"
                      .formatted(write.target().describe(), steps),
                  "Read those rows through a table or a file source that the contract declares, or turn rejectOpaqueInputs off.")
              .withValues(null, steps));
    }
  }

  private void compare(Dataset input, Read read, List<String> below) {
    boolean strict = options.has(Check.REJECT_UNDECLARED_FIELDS);
    if (declared.isKnownToFit(input, read, names, strict)) {
      return;
    }
    int before = findings.reported();
    String location = Locations.shown(input.location());
    List<Member> columns = read.schema();
    if (!below.isEmpty()) {
      columns = new ArrayList<>(columns);
      // They go last, so that a column of the source wins over a directory of the same name.
      columns.addAll(StoragePaths.directoryColumns(below));
    }
    new FormatCheck(DatasetSide.INPUT, input, read.dataset(), location, findings).run();
    if (read.dataset().statesColumns()) {
      new SchemaCheck(DatasetSide.INPUT, input, location, names, strict, findings).run(columns);
    } else {
      UnstatedCheck.listInput(input, location, findings);
    }
    CatalogCheck.run(DatasetSide.INPUT, input, read.dataset(), location, findings);
    if (findings.reported() == before && read.dataset().statesColumns()) {
      declared.noteFit(input, read, names, strict);
    }
  }

  private boolean isChangedInPlace(Read read) {
    return write.operation().changesRowsInPlace()
        && !Collections.disjoint(read.dataset().addresses(), write.target().addresses());
  }

  private void rejectIfUndeclared(Read read, Optional<Match<Dataset>> match) {
    DatasetRef dataset = read.dataset();
    if (match.isEmpty()) {
      undeclared(
          dataset,
          "which is not a declared input",
          "Add it to the contract's inputs, or stop reading it.",
          declared.contract().position().of("inputs"));
    } else if (dataset.addresses().get(0) instanceof Address.Topic topic && topic.isPattern()) {
      undeclared(
          dataset,
          "a pattern that may also find topics that are not declared",
          "Subscribe to the declared topics by name.",
          match.get().first().position());
    } else if (output != null && !feeds(match.get().declarations(), output.derivedFrom())) {
      String input = match.get().first().name();
      undeclared(
          dataset,
          "the input '%s', which is not among those that output '%s' is derived from"
              .formatted(input, output.name()),
          "Add '" + input + "' to that output's derivedFrom, or stop reading it for this write.",
          output.position().of("derivedFrom"));
    }
  }

  private static boolean feeds(List<Dataset> inputs, @Nullable List<String> derivedFrom) {
    for (Dataset input : inputs) {
      if (derivedFrom == null || derivedFrom.contains(input.name())) {
        return true;
      }
    }
    return false;
  }

  private void undeclared(DatasetRef read, String what, String fix, Position position) {
    String message = "the job reads " + read.describe() + ", " + what;
    Violation violation = Violation.of(ViolationType.UNDECLARED_INPUT, message, fix);
    findings.add(violation.withLocation(read.location()).withPosition(position));
  }

  private void notRead(Dataset input) {
    String location = Locations.shown(input.location());
    if (!write.sources().opaque().isEmpty()) {
      findings.add(new UnverifiableInput(input.name(), location, write.sources().opaque()));
      return;
    }
    if (input.optional()) {
      return;
    }
    findings.add(
        Violation.of(
                ViolationType.MISSING_INPUT,
                "input '" + input.name() + "' at " + location + " is not read for this write",
                "Read it, or correct its location. If this output doesn't need it, list the inputs that the output does need under its derivedFrom. If only some runs read it, declare it optional: true.")
            .withLocation(location)
            .withPosition(input.position().of("location")));
  }
}
