package com.invaract.beam.internal.run;

import com.invaract.beam.internal.graph.PipelineGraph;
import com.invaract.beam.internal.graph.PipelineStep;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns the steps of a pipeline into its writes, and the steps that can't be checked. */
final class PipelineFacts {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private final PipelineGraph graph;
  private final JobRun run;
  private final BeamSettings settings;
  private final SinkFacts sinks;
  private final Set<String> unknownSteps = new LinkedHashSet<>();

  PipelineFacts(PipelineGraph graph, JobRun run, BeamSettings settings) {
    this.graph = graph;
    this.run = run;
    this.settings = settings;
    this.sinks = new SinkFacts(graph, run, settings.sdk());
  }

  StatementFacts facts() {
    List<PlannedWrite> writes = new ArrayList<>();
    List<Refusal> refusals = new ArrayList<>();
    for (PipelineStep step : graph.steps()) {
      StepRole role = step.role();
      if (role instanceof StepRole.Sink sink) {
        if (!run.roles().isScratch(sink.destination().dataset())) {
          Write write = sinks.write(step, sink.destination());
          writes.add(new PlannedWrite(write, false, false, verdict -> List.of()));
        }
      } else if (role instanceof StepRole.UnverifiableSink sink) {
        DatasetRef target = sink.target();
        if (target == null || !run.roles().isScratch(target)) {
          refusals.add(new Refusal(step.name(), sink.reason(), sink.remediation(), target));
        }
      } else if (role instanceof StepRole.UnknownSink) {
        unknown(step, "is a write that Invaract does not know").ifPresent(refusals::add);
      } else if (role instanceof StepRole.SideEffect) {
        unknown(
                step,
                "passes no rows on and is not a write that Invaract knows, so it may store them anywhere")
            .ifPresent(refusals::add);
      } else if (role instanceof StepRole.Compute && graph.isLast(step)) {
        unknown(
                step,
                "ends the pipeline and is not a write that Invaract knows, so it may store rows anywhere")
            .ifPresent(refusals::add);
      }
    }
    return new StatementFacts(writes, refusals, CaseSensitivity.EXACT);
  }

  private Optional<Refusal> unknown(PipelineStep step, String reason) {
    String name = step.name();
    if (!unknownSteps.add(name)) {
      return Optional.empty();
    }
    if (settings.trusted().contains(name)) {
      LOG.info("Invaract does not check the trusted step {}", Explanation.oneLine(name));
      return Optional.empty();
    }
    String fix =
        "Write with an IO that Invaract knows. If the step stores nothing that the contract covers, add its name to %s."
            .formatted(settings.sdk().spell(BeamSettings.TRUSTED_STEPS));
    return Optional.of(new Refusal(name, reason, fix, null));
  }
}
