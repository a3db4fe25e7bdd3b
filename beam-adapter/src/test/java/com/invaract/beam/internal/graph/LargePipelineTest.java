package com.invaract.beam.internal.graph;

import static com.invaract.beam.testing.BeamJob.input;
import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.beam.internal.dataset.FileDatasets;
import com.invaract.beam.internal.run.BeamEngine;
import com.invaract.beam.internal.run.BeamSdk;
import com.invaract.beam.internal.run.BeamSettings;
import com.invaract.beam.internal.run.LocalFiles;
import com.invaract.beam.internal.run.PipelineCheck;
import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.transforms.Filter;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LargePipelineTest {
  @RegisterExtension final BeamJob job = new BeamJob();

  private long visits;

  /** Counts each time that the check looks it up. */
  private final class CountedOutput implements StepOutput {
    @Override
    public int hashCode() {
      visits++;
      return System.identityHashCode(this);
    }

    @Override
    public boolean equals(Object other) {
      return this == other;
    }
  }

  /** A chain of diamonds, with a write after every tenth. */
  private long visitsToCheck(int steps) {
    visits = 0;
    List<Member> columns = List.of(new Member("id", Types.LONG, false));
    StepRole write =
        new StepRole.Sink(Destination.files(FileDatasets.directory(job.out(), "avro"), columns));
    PipelineGraph graph = new PipelineGraph();
    StepOutput last = new CountedOutput();
    graph.add(
        new PipelineStep(
            "read", FileDatasets.read("/in/*", "avro", columns), List.of(), List.of(last)));
    for (int i = 1; i <= steps / 2; i++) {
      List<StepOutput> halves = List.of(new CountedOutput(), new CountedOutput());
      graph.add(new PipelineStep("split" + i, new StepRole.Compute(), List.of(last), halves));
      last = new CountedOutput();
      graph.add(new PipelineStep("merge" + i, new StepRole.Compute(), halves, List.of(last)));
      if (i % 10 == 0) {
        graph.add(new PipelineStep("write" + i, write, List.of(last), List.of()));
      }
    }
    BeamSettings settings =
        BeamSettings.of(BeamSdk.JAVA, Map.of("contract", job.fill("$D/contract.yaml")), Map.of());
    PipelineCheck.run(new BeamEngine(settings, new LocalFiles(), "0", null, "none"), () -> graph);

    PipelineStep lastWrite = graph.steps().get(graph.steps().size() - 1);
    PipelinePlans plans = new PipelinePlans(graph, source -> List.of());
    assertThat(plans.of(lastWrite, ((StepRole.Sink) write).destination(), columns).inOrder())
        .hasSizeLessThan(4);
    return visits;
  }

  @Test
  void tenTimesTheStepsAndWritesCostTenTimesTheVisits() {
    job.under(input("/in", "id long!"), output("$OUT", "id long!"));

    assertThat(visitsToCheck(10_000)).isLessThan(11 * visitsToCheck(1_000));
  }

  @Test
  void aRuleIsSeenThroughTenThousandRealSteps() {
    Consumer<Pipeline> code =
        pipeline -> {
          PCollection<Row> rows =
              Orders.rows(pipeline).apply(Filter.<Row>create().whereFieldName("id", id -> true));
          for (int i = 0; i < 10_000; i++) {
            rows = PCollectionList.of(rows).apply("Step" + i, Flatten.pCollections());
          }
          rows.apply(Orders.toCsv(job.out()));
        };

    job.under(
            input("$IN/orders", ""),
            output("$OUT", "id long!, tier string"),
            "rules: [{type: required_filter_columns, columns: [id]}]")
        .rejects(code, MISSING_OUTPUT_FIELD);
  }
}
