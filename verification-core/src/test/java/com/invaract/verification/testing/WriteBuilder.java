package com.invaract.verification.testing;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The write of a {@link PlanBuilder}'s rows. Its sources are those that the plan has. */
public final class WriteBuilder {
  private final WritePlan logic;
  private Operation operation;
  private DatasetRef target;
  private SaveMode mode;
  private PartitionOverwriteMode scope;
  private List<Write.Partitioning> partitioning = List.of();
  private List<Write.Placement> placements = List.of();
  private List<String> privateNames = List.of();

  WriteBuilder(Operation operation, DatasetRef target, WritePlan logic) {
    this.operation = operation;
    this.target = target;
    this.logic = logic;
  }

  public WriteBuilder as(Operation other) {
    operation = other;
    return this;
  }

  public WriteBuilder to(DatasetRef dataset) {
    target = dataset;
    return this;
  }

  public WriteBuilder mode(SaveMode saveMode) {
    mode = saveMode;
    return this;
  }

  public WriteBuilder overwriting(PartitionOverwriteMode partitions) {
    scope = partitions;
    return mode(SaveMode.OVERWRITE);
  }

  public WriteBuilder partitionedBy(String... columns) {
    partitioning = Stream.of(columns).map(Write.Partitioning::by).toList();
    return this;
  }

  /** An insert by position, which puts the query's column {@code from} into {@code into}. */
  public WriteBuilder placing(String from, String into) {
    placements = List.of(new Write.Placement(from, into));
    return this;
  }

  public WriteBuilder withPrivateNames(String... names) {
    privateNames = List.of(names);
    return this;
  }

  public Write build() {
    List<Read> reads = new ArrayList<>();
    List<String> opaque = new ArrayList<>();
    for (Rel rel : logic.inOrder()) {
      if (rel.step() instanceof Step.Scan scan) {
        reads.addAll(scan.reads());
      } else if (rel.step() instanceof Step.Opaque step) {
        opaque.add(step.kind());
      }
    }
    return new Write(
        operation,
        "TestCommand",
        target,
        mode,
        logic.rows().columns(),
        partitioning,
        scope,
        placements,
        new Sources(reads, opaque, privateNames),
        () -> logic,
        () -> logic,
        TableFills.NONE);
  }

  /** Checks it against a contract, given as YAML less its id and version. */
  public VerificationResult verify(String contract, Check... checks) {
    VerificationOptions options = VerificationOptions.defaults();
    for (Check check : checks) {
      options = options.with(check);
    }
    Contract parsed = ContractParser.parse("id: test\nversion: 1.0.0\n" + contract, "test.yaml");
    return new Verifier(parsed, options, Set.of(), "file:", getClass().getClassLoader())
        .verify(build(), CaseSensitivity.IGNORE_CASE)
        .result();
  }

  /** The types of the findings in order, between spaces, or {@code passes}. */
  public String outcome(String contract, Check... checks) {
    List<String> types =
        verify(contract, checks).violations().stream().map(found -> found.type().name()).toList();
    return types.isEmpty() ? "passes" : String.join(" ", types);
  }
}
