package com.invaract.cli.internal;

import com.invaract.cli.internal.output.CheckedItem;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.Diagnostic.Severity;
import com.invaract.contract.Contract;
import com.invaract.contract.ContractCompatibility;
import com.invaract.contract.ContractCompatibility.Change;
import com.invaract.contract.ContractCompatibility.Level;
import com.invaract.contract.ContractCompatibility.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code invaract diff}. */
@Command(
    name = "diff",
    description =
        "Classifies each change as breaking, minor or patch, and checks the version bump.")
public final class DiffCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "OLD", description = "The contract as it was.")
  private Path oldFile = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The contract as it is now.")
  private Path newFile = Path.of("");

  @Option(
      names = "--fail-on-breaking",
      description = "Fail on a breaking change even when the major version goes up.")
  private boolean failOnBreaking;

  @Mixin private ContractFiles contracts = new ContractFiles();

  @Override
  protected CommandResult run() {
    Contract older = contracts.require(oldFile);
    Contract newer = contracts.require(newFile);
    Report report = ContractCompatibility.compare(older, newer);
    List<Diagnostic> findings = new ArrayList<>();
    Set<Change> forbidden = Set.copyOf(ContractCompatibility.forbidden(older, newer));
    report.changes().forEach(change -> findings.add(finding(change, forbidden.contains(change))));
    report
        .versionProblem()
        .ifPresent(problem -> findings.add(Diagnostic.of(Severity.ERROR, "VERSION_BUMP", problem)));
    String summary =
        "%s to %s: %s breaking, %s minor, %s patch"
            .formatted(
                older.reference(),
                newer.reference(),
                count(report, Level.BREAKING),
                count(report, Level.MINOR),
                count(report, Level.PATCH));
    return new CommandResult(
        List.of(new CheckedItem(newFile.toString(), findings)),
        summary,
        Map.of(
            "level", report.level().map(Level::name).orElse("NONE"),
            "oldVersion", older.version(),
            "newVersion", newer.version()));
  }

  private Diagnostic finding(Change change, boolean forbidden) {
    Severity breaking = failOnBreaking || forbidden ? Severity.ERROR : Severity.WARNING;
    return new Diagnostic(
        change.level() == Level.BREAKING ? breaking : Severity.NOTE,
        change.level().name(),
        change.message() + (forbidden ? ", which the 'compatibility' rule forbids" : ""),
        change.position());
  }

  private static long count(Report report, Level level) {
    return report.changes().stream().filter(change -> change.level() == level).count();
  }
}
