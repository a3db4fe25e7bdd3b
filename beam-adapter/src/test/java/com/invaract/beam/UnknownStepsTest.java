package com.invaract.beam;

import static com.invaract.beam.testing.BeamJob.input;
import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.beam.internal.graph.PipelineGraph;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.run.BeamEngine;
import com.invaract.beam.internal.run.BeamSdk;
import com.invaract.beam.internal.run.BeamSettings;
import com.invaract.beam.internal.run.LocalFiles;
import com.invaract.beam.internal.run.PipelineCheck;
import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.generic.GenericRecord;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.VarLongCoder;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.gcp.datastore.DatastoreIO;
import org.apache.beam.sdk.io.parquet.ParquetIO;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Count;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.Reify;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.transforms.Values;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.Wait;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.PDone;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What can't be checked is refused, and what is upstream of a write is its input. */
class UnknownStepsTest {
  private static final String GOOD = output("$OUT", Orders.COLUMNS);

  @RegisterExtension final BeamJob job = new BeamJob();

  @BeforeEach
  void onlyCheck() {
    job.under(GOOD).with("checkOnly");
  }

  static final class PassOn extends DoFn<GenericRecord, GenericRecord> {
    private static final long serialVersionUID = 1L;

    @ProcessElement
    public void process(@Element GenericRecord record, OutputReceiver<GenericRecord> out) {
      out.output(record);
    }
  }

  private void publishing(Pipeline pipeline) {
    PCollection<GenericRecord> orders = Orders.records(pipeline);
    orders.apply(
        "Export",
        PTransform.compose(
            (PCollection<GenericRecord> rows) -> {
              rows.apply("Publish", ParDo.of(new PassOn())).setCoder(rows.getCoder());
              return rows.apply(Orders.toParquet(job.out()));
            }));
  }

  @Test
  void aLastStepThatIsNoKnownWriteIsRefusedByTheNameThatTheUserGaveIt() {
    ContractViolationException rejection = job.rejects(this::publishing, UNVERIFIABLE_WRITE);

    assertThat(rejection.result().violations())
        .extracting(Violation::actual)
        .containsExactly("Export/Publish");
    assertThat(rejection).hasMessageContaining("--invaractTrustedSteps");
  }

  @ParameterizedTest
  @CsvSource({
    "Export/Publish,true",
    "Export,true",
    "*Pub*sh,true",
    "'x, Exp*',true",
    "Publish,false",
    "Expo,false",
    "Export/Pub*lish*h,false"
  })
  void aStepIsTrustedByItsNameOrThatOfItsComposite(String pattern, boolean isTrusted) {
    job.set("trustedSteps", pattern);
    if (isTrusted) {
      job.passes(this::publishing);
    } else {
      job.rejects(this::publishing, UNVERIFIABLE_WRITE);
    }
  }

  @Test
  void trustWaivesNoFindingOfAKnownWrite() {
    job.set("trustedSteps", "*")
        .under(output("$OUT", "tier string"))
        .rejects(this::publishing, MISSING_OUTPUT_FIELD);
  }

  @Test
  void anUnknownIoThatWritesIsRefusedEvenIfAStepFollowsIt() {
    Consumer<Pipeline> code =
        pipeline -> {
          PCollection<?> done =
              pipeline
                  .apply(Create.empty(TypeDescriptor.of(com.google.datastore.v1.Entity.class)))
                  .apply(
                      "Store", DatastoreIO.v1().write().withProjectId("acme-data").withResults());
          Orders.records(pipeline)
              .apply(Wait.on(done))
              .setCoder(AvroCoder.of(Orders.AVRO))
              .apply(Orders.toParquet(job.out()));
        };

    assertThat(job.rejects(code, UNVERIFIABLE_WRITE))
        .hasMessageContaining("Store is a write that Invaract does not know");
    job.set("trustedSteps", "Store").passes(code);
  }

  @Test
  void aFunctionThatGivesNoRowsIsALastStepEvenIfAnotherWaitsForIt() {
    Consumer<Pipeline> code =
        pipeline -> {
          PCollection<GenericRecord> orders = Orders.records(pipeline);
          PCollection<Void> done =
              orders.apply("Store", MapElements.into(TypeDescriptors.voids()).via(order -> null));
          orders
              .apply(Wait.on(done))
              .setCoder(orders.getCoder())
              .apply(Orders.toParquet(job.out()));
        };
    assertThat(job.rejects(code, UNVERIFIABLE_WRITE).result().violations())
        .extracting(Violation::actual)
        .containsExactly("Store");
    job.set("trustedSteps", "Store").passes(code);
  }

  @Test
  void aWriteThatAnotherWaitsForIsChecked() {
    Consumer<Pipeline> code =
        pipeline -> {
          PCollection<GenericRecord> orders = Orders.records(pipeline);
          PCollection<String> files =
              orders
                  .apply(Orders.toParquet(job.out()))
                  .getPerDestinationOutputFilenames()
                  .apply(Values.create());
          orders
              .apply(Wait.on(files))
              .setCoder(orders.getCoder())
              .apply("Late", Orders.toParquet(job.out() + "-late"));
        };
    job.with("rejectOpaqueInputs").under(GOOD, output("$OUT-late", "")).passes(code);
    job.under(output("$OUT", "tier string"), output("$OUT-late", ""))
        .rejects(code, MISSING_OUTPUT_FIELD);
  }

  @Test
  void anAssertionOrAnUnusedCreateMayEndThePipeline() {
    job.passes(
        pipeline -> {
          PCollection<GenericRecord> orders = Orders.records(pipeline);
          orders.apply(Orders.toParquet(job.out()));
          PAssert.that(orders).empty();
          PAssert.thatSingleton(orders.apply(Count.globally())).isEqualTo(3L);
          PAssert.thatMap(Orders.customers(pipeline).apply(Count.perElement())).isEqualTo(Map.of());
          pipeline.apply(Create.of("unused"));
        });
  }

  @Test
  void aGlobalAggregateHasNoInputButItsOwn() {
    Consumer<Pipeline> code =
        pipeline -> {
          PCollectionView<Long> count =
              Orders.records(pipeline).apply(Count.globally()).apply(View.asSingleton());
          pipeline
              .apply(Reify.viewInGlobalWindow(count, VarLongCoder.of()))
              .apply(ToString.elements())
              .apply(TextIO.write().to(job.out() + "/part"));
        };
    job.under(input("$IN/customers", ""), output("$OUT", "")).rejects(code, MISSING_INPUT);
    job.under(input("$IN/orders", ""), output("$OUT", "")).with("rejectOpaqueInputs").passes(code);
  }

  @Test
  void aSideInputIsAnInputButAReadOnAnotherBranchIsNot() {
    job.under(input("$IN/orders", ""), GOOD).with("rejectUndeclaredInputs");
    job.passes(
        Orders.copyTo(job.out())
            .andThen(pipeline -> pipeline.apply(TextIO.read().from(job.fill("$IN/other/*")))));

    ContractViolationException rejection =
        job.rejects(
            pipeline -> {
              PCollectionView<List<Row>> customers =
                  Orders.customers(pipeline).apply(View.asList());
              Orders.records(pipeline)
                  .apply(ParDo.of(new PassOn()).withSideInputs(customers))
                  .setCoder(AvroCoder.of(Orders.AVRO))
                  .apply(Orders.toParquet(job.out()));
            },
            UNDECLARED_INPUT);
    assertThat(rejection).hasMessageContaining("/in/customers, which is not a declared input");
  }

  @Test
  void aReadWithNoKnownLocationIsOpaque() {
    Consumer<Pipeline> code =
        pipeline ->
            pipeline
                .apply("Paths", Create.of("x"))
                .apply(FileIO.matchAll())
                .apply(FileIO.readMatches())
                .apply(ParquetIO.readFiles(Orders.AVRO))
                .apply(Orders.toParquet(job.out()));

    job.under(input("$IN/orders", ""), GOOD).passes(code);
    assertThat(job.lastEvent().get("unverifiableInputs").toString())
        .contains("/in/orders", "Paths");
    job.with("rejectOpaqueInputs").rejects(code, UNVERIFIABLE_WRITE);
    job.under(input("$IN/customers", ""), GOOD).rejects(Orders.copyTo(job.out()), MISSING_INPUT);
  }

  @Test
  void theBadRecordsOfAWriteMayBeWrittenToo() {
    Consumer<Pipeline> code =
        pipeline -> {
          try (ErrorHandler.BadRecordErrorHandler<PDone> handler =
              pipeline.registerBadRecordErrorHandler(
                  PTransform.compose(
                      (PCollection<BadRecord> bad) ->
                          bad.apply(ToString.elements())
                              .apply(TextIO.write().to(job.out() + "-bad/part"))))) {
            Orders.records(pipeline)
                .apply(Orders.toParquet(job.out()).withBadRecordErrorHandler(handler));
          }
        };

    job.rejects(code, OUTPUT_LOCATION_MISMATCH);
    job.under(input("$IN/orders", ""), GOOD, output("$OUT-bad", "")).passes(code);
  }

  @Test
  void aMemberThatBeamNoLongerHasRefusesThePipeline() {
    BeamSettings settings =
        BeamSettings.of(BeamSdk.JAVA, Map.of("contract", job.fill("$D/contract.yaml")), Map.of());
    BeamEngine engine = new BeamEngine(settings, new LocalFiles(), "0", null, "none");

    assertThatThrownBy(
            () ->
                PipelineCheck.run(
                    engine,
                    () -> Reflected.of(TextIO.read()).call("getGone").as(PipelineGraph.class)))
        .isInstanceOf(ContractViolationException.class)
        .hasMessageContaining("[UNVERIFIABLE_WRITE]")
        .cause()
        .hasMessageContaining("getGone");
  }
}
