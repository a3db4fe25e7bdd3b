package com.invaract.cli.internal;

import com.invaract.cli.internal.output.CheckedItem;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.OutputText;
import com.invaract.cli.internal.output.TextOutput;
import com.invaract.cli.internal.report.FleetContracts;
import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger.Conflicted;
import com.invaract.contract.ContractDraftMerger.Merged;
import com.invaract.contract.ContractDraftMerger.Result;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.DraftFiles;
import com.invaract.contract.spi.UserFiles;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code invaract merge}. */
@Command(
    name = "merge",
    description = "Merges dry-run drafts into one contract, or lists their conflicts.")
public final class MergeCommand extends Subcommand {
  private static final String YAML = "contractYaml";

  @Parameters(arity = "0..*", paramLabel = "DRAFT", description = "Drafts, or folders of them.")
  private List<Path> drafts = List.of();

  @Option(
      names = "--id",
      paramLabel = "ID",
      description = "The contract's id; ${DEFAULT-VALUE} by default.")
  private String id = DraftFiles.DEFAULT_ID;

  @Option(
      names = "--version",
      paramLabel = "VERSION",
      description = "The contract's version; ${DEFAULT-VALUE} by default.")
  private String version = DraftFiles.DEFAULT_VERSION;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description = "Save the contract here, and don't print it.")
  private @Nullable Path output;

  @Option(
      names = "--events",
      arity = "1..*",
      paramLabel = "PATH",
      description = "Event files or folders: make one contract for each job, from all of its runs.")
  private List<Path> events = new ArrayList<>();

  @Option(
      names = "--output-dir",
      paramLabel = "DIR",
      description = "With --events, where each contract is saved as <job>.yaml.")
  private @Nullable Path outputDir;

  @Option(
      names = "--overwrite",
      description = "With --events, replace a contract that is there and differs.")
  private boolean overwrite;

  @Override
  protected CommandResult run() {
    if (events.isEmpty() && outputDir == null && !overwrite && !drafts.isEmpty()) {
      return ofDrafts();
    }
    boolean namesOne = !drafts.isEmpty() || output != null || !id.equals(DraftFiles.DEFAULT_ID);
    if (events.isEmpty() || outputDir == null || namesOne) {
      throw misuse(
          "Name at least one DRAFT, or else give --events and --output-dir without --id and --output");
    }
    FleetContracts contracts = new FleetContracts(outputDir, version, overwrite);
    events.forEach(path -> UserFiles.walk(path, contracts::read));
    return contracts.save();
  }

  private CommandResult ofDrafts() {
    Result result = DraftFiles.merge(drafts, id, version, output);
    if (result instanceof Merged merged) {
      Contract contract = merged.contract();
      return new CommandResult(
          List.of(
              new CheckedItem(
                  id, ContractValidator.validate(contract).stream().map(Diagnostic::of).toList())),
          "%s: %s, %s"
              .formatted(
                  contract.reference(),
                  OutputText.count(contract.inputs().size(), "input"),
                  OutputText.count(contract.outputs().size(), "output")),
          Map.of(YAML, contract.toYaml()));
    }
    List<Diagnostic> conflicts = new ArrayList<>();
    for (Problem conflict : ((Conflicted) result).conflicts()) {
      conflicts.add(Diagnostic.of(Diagnostic.Severity.ERROR, "CONFLICT", conflict));
    }
    return new CommandResult(
        List.of(new CheckedItem(id, conflicts)),
        OutputText.count(conflicts.size(), "conflict") + "; nothing was written",
        Map.of());
  }

  /** Standard output holds the contract alone, so that it can be redirected. */
  @Override
  protected void printText(CommandResult outcome, PrintWriter out, PrintWriter err) {
    if (output == null && outcome.details().get(YAML) instanceof String yaml) {
      out.print(yaml);
      out.flush();
    }
    TextOutput.print(outcome, err);
  }
}
