package com.invaract.cli.internal;

import com.invaract.cli.internal.ContractFiles.Read;
import com.invaract.cli.internal.lint.PolicyLint;
import com.invaract.cli.internal.lint.ProducerIndex;
import com.invaract.cli.internal.output.CheckedItem;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Contract;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicyParser;
import com.invaract.contract.spi.TextFiles;
import com.invaract.verification.spi.dataset.LocationFiller;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code invaract lint}. */
@Command(
    name = "lint",
    description =
        "Checks contracts against policies, and each input against the output that produces it.")
public final class LintCommand extends Subcommand {
  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Contracts, or folders of them.")
  private List<Path> paths = List.of();

  @Option(
      names = "--policy",
      paramLabel = "FILE",
      description = "A policy. Repeat it for each overlay.")
  private List<Path> policyFiles = new ArrayList<>();

  @Option(
      names = "--today",
      paramLabel = "YYYY-MM-DD",
      description = "The day on which exemptions are judged; today in UTC by default.")
  private LocalDate today = LocalDate.now(ZoneOffset.UTC);

  @Mixin private ContractFiles contracts = new ContractFiles();

  @Mixin private LocationOptions locations = new LocationOptions();

  @Override
  protected CommandResult run() {
    PolicyLint policies =
        new PolicyLint(policyFiles.stream().map(OrgPolicyParser::parse).toList(), today);
    LocationFiller filler = locations.filler();
    List<Read> reads = contracts.readAll(paths, policyFiles);
    if (reads.isEmpty()) {
      throw TextFiles.fault(paths.get(0).toString(), 0, "there is no contract here, only policies");
    }
    // An unset variable stays as typed, so contracts that spell a location alike are still paired.
    Map<Path, Contract> valid = new LinkedHashMap<>();
    for (Read read : reads) {
      read.contract().ifPresent(found -> valid.put(read.file(), filler.fill(found, unset -> {})));
    }
    ProducerIndex producers = new ProducerIndex(valid.values());
    List<CheckedItem> results = new ArrayList<>();
    for (Read read : reads) {
      List<Diagnostic> findings = new ArrayList<>(read.findings());
      Contract contract = valid.get(read.file());
      if (contract != null) {
        findings.addAll(policies.check(contract));
        findings.addAll(producers.check(contract));
      }
      results.add(new CheckedItem(read.file().toString(), findings));
    }
    CommandResult counted = CommandResult.counting("contract", results);
    List<Dataset> all = valid.values().stream().flatMap(each -> each.inputs().stream()).toList();
    long inputs = all.size();
    long produced = all.stream().filter(producers::produces).count();
    return new CommandResult(
        results,
        "%s; a producer was found for %s of %s"
            .formatted(
                counted.summary(), OutputText.number(produced), OutputText.count(inputs, "input")),
        Map.of("inputs", inputs, "inputsWithProducer", produced));
  }
}
