package com.invaract.beam.internal.run;

import static java.util.Objects.requireNonNullElse;

import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.PipelineGraph;
import com.invaract.beam.internal.graph.PipelinePlans;
import com.invaract.beam.internal.graph.PipelineStep;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.LocationIndex;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.dataset.Unstated;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.OverwriteBounds;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The facts of each known write: what it states, and what is upstream of it. */
final class SinkFacts {
  private final PipelineGraph graph;
  private final JobRun run;
  private final BeamSdk sdk;
  private final SourceFacts reads;
  private final PipelinePlans plans;

  SinkFacts(PipelineGraph graph, JobRun run, BeamSdk sdk) {
    this.graph = graph;
    this.run = run;
    this.sdk = sdk;
    this.reads = new SourceFacts(run, sdk);
    this.plans = new PipelinePlans(graph, reads::of);
  }

  Write write(PipelineStep step, Destination destination) {
    DatasetRef target = destination.dataset();
    Optional<Dataset> declared =
        run.verifier()
            .flatMap(verifier -> verifier.declarations().output(destination.dataset()))
            .map(LocationIndex.Match::first);
    Sources sources = sources(step);
    List<Member> stated = SourceFacts.orLine(destination.columns(), target, declared);
    SaveMode saveMode = destination.saveMode();
    if (declared.filter(SinkFacts::saysHowItIsSaved).isPresent()
        && destination.replacesEveryFile().getAsBoolean()) {
      saveMode = SaveMode.OVERWRITE;
    }
    target = unstatedIfNull(stated, Unstated.COLUMNS, target);
    target = unstatedIfNull(target.format(), Unstated.FORMAT, target);
    target = unstatedIfNull(saveMode, Unstated.SAVE_MODE, target);
    target = unstatedIfNull(destination.partitioning(), Unstated.PARTITIONING, target);
    List<Member> columns = columns(requireNonNullElse(stated, List.of()), sources);
    Supplier<WritePlan> plan = () -> plans.of(step, destination, columns);
    return new Write(
        Operation.WRITE,
        step.name(),
        target,
        saveMode,
        columns,
        destination.partitioning(),
        destination.saveMode() == SaveMode.OVERWRITE && !destination.isOnePartition()
            ? PartitionOverwriteMode.STATIC
            : null,
        List.of(),
        sources,
        plan,
        plan,
        new TableFills(destination.omitted(), List.of(), () -> true),
        destination.isOnePartition() ? bounds(destination) : OverwriteBounds.NONE,
        List::of);
  }

  private Sources sources(PipelineStep write) {
    Set<Read> known = new LinkedHashSet<>();
    Set<String> opaque = new LinkedHashSet<>();
    for (PipelineStep step : graph.sourcesOf(write)) {
      List<Read> all = step.role() instanceof StepRole.Source source ? reads.of(source) : List.of();
      List<Read> lasting =
          all.stream().filter(read -> !run.roles().isScratch(read.dataset())).toList();
      known.addAll(lasting);
      if (all.isEmpty() || lasting.size() < all.size()) {
        opaque.add(step.name());
      }
    }
    return new Sources(List.copyOf(known), List.copyOf(opaque));
  }

  /** A draft must hold on Spark too, which can't prove that a value from a file is never null. */
  private List<Member> columns(List<Member> stated, Sources sources) {
    return run.isDryRun() && sources.reads().stream().anyMatch(r -> SourceFacts.isFile(r.dataset()))
        ? SourceFacts.nullable(stated)
        : stated;
  }

  private DatasetRef unstatedIfNull(@Nullable Object value, Unstated fact, DatasetRef target) {
    return value == null ? target.withUnstated(fact, sdk.fix(fact)) : target;
  }

  private static OverwriteBounds bounds(Destination destination) {
    return OverwriteBounds.of(
        Stream.ofNullable(destination.partitioning())
            .flatMap(List::stream)
            .map(Write.Partitioning::column)
            .toList());
  }

  private static boolean saysHowItIsSaved(Dataset output) {
    return output.saveMode() != null
        || output.partitionOverwriteMode() != null
        || output.option(DatasetOption.OVERWRITE_SCOPE) != null;
  }
}
