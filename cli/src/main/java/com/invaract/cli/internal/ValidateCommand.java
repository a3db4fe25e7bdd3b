package com.invaract.cli.internal;

import com.invaract.cli.internal.output.CheckedItem;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.contract.spi.IdleConstraints;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code invaract validate}. */
@Command(
    name = "validate",
    description = "Lists each contract's faults, and the parts of it that Invaract does not check.")
public final class ValidateCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "FILE", description = "Contracts, or folders of them.")
  private List<Path> paths = List.of();

  @Mixin private ContractFiles contracts = new ContractFiles();

  @Override
  protected CommandResult run() {
    return CommandResult.counting(
        "contract",
        contracts.readAll(paths, List.of()).stream()
            .map(read -> new CheckedItem(read.file().toString(), findings(read)))
            .toList());
  }

  private static List<Diagnostic> findings(ContractFiles.Read read) {
    Optional<Diagnostic> idle =
        read.contract()
            .flatMap(
                contract ->
                    IdleConstraints.notice(contract, contract.enforcement().switchedOn(), Set.of()))
            .map(Diagnostic::of);
    return Stream.concat(read.findings().stream(), idle.stream()).toList();
  }
}
