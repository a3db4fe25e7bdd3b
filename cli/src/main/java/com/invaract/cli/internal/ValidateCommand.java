package com.invaract.cli.internal;

import com.invaract.cli.internal.output.CheckedItem;
import com.invaract.cli.internal.output.CommandResult;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code invaract validate}. */
@Command(
    name = "validate",
    description = "Lists each fault of each contract, and what in it Invaract does not check.")
public final class ValidateCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Contracts, or folders of them.")
  private List<Path> paths = List.of();

  @Mixin private ContractFiles contracts = new ContractFiles();

  @Override
  protected CommandResult run() {
    return CommandResult.counting(
        "contract",
        contracts.readAll(paths, List.of()).stream()
            .map(read -> new CheckedItem(read.file().toString(), read.findings()))
            .toList());
  }
}
