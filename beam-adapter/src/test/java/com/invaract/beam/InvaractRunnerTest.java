package com.invaract.beam;

import static com.invaract.beam.testing.BeamJob.input;
import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.INVALID_CONTRACT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.ORG_POLICY_VIOLATION;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.RULE_REQUIRED_GROUP_BY_VIOLATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.run.BeamSdk;
import com.invaract.beam.internal.run.BeamSettings;
import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.notification.testing.LineageEvents;
import io.openlineage.client.OpenLineage.RunEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.runners.flink.FlinkRunnerResult;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.transforms.Select;
import org.apache.beam.sdk.transforms.Create;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InvaractRunnerTest {
  private static final String GOOD = output("$OUT", Orders.COLUMNS);
  private static final String BAD = output("$OUT", "tier string");

  @RegisterExtension final BeamJob job = new BeamJob();

  private void toCsv(Pipeline pipeline) {
    Orders.rows(pipeline).apply(Orders.toCsv(job.out()));
  }

  @Test
  void aPipelineThatKeepsItsContractRunsAndPublishesOneEvent() throws IOException {
    job.under(input("${lake}/orders", Orders.COLUMNS), GOOD)
        .set("var", "lake=$IN,other=1")
        .set("jobId", "nightly")
        .set("jobAttributes", "team=sales")
        .with("rejectUndeclaredInputs", "rejectUndeclaredFields", "rejectOpaqueInputs")
        .passes(this::toCsv);

    assertThat(job.written())
        .containsExactlyInAnyOrder(
            "amount,country,customer_id,id", "5.0,DE,10,1", "7.5,FR,10,2", "-1.0,,20,3");
    assertThat(job.events()).hasSize(1);
    assertThat(job.lastEvent().get("status").asText()).isEqualTo("PASSED");
    assertThat(job.lastEvent().get("job").toString())
        .contains("\"engine\":\"beam\"", "nightly", "sales", "DirectRunner");
  }

  @Test
  void aPipelineIsOneOpenLineageRun() {
    job.set("openLineageUrl", "file:$D/lineage.jsonl").under(GOOD).passes(this::toCsv);
    job.under(BAD).rejects(this::toCsv, MISSING_OUTPUT_FIELD);

    List<RunEvent> events = LineageEvents.in(Path.of(job.fill("$D/lineage.jsonl")));
    assertThat(events)
        .extracting(event -> event.getEventType().name())
        .containsExactly("START", "RUNNING", "COMPLETE", "START", "RUNNING", "FAIL");
    assertThat(events.get(1).getInputs())
        .extracting(input -> input.getNamespace() + " " + input.getName())
        .containsExactly(job.fill("file $IN/orders"));
    assertThat(events.get(1).getOutputs())
        .extracting(output -> output.getNamespace() + " " + output.getName())
        .containsExactly(job.fill("file $OUT"));
  }

  @Test
  void oneBadWriteStopsEveryWrite() {
    job.under(GOOD, output("$OUT-copy", "tier string"));

    assertThat(
            job.rejects(
                Orders.copyTo(job.out()).andThen(Orders.copyTo(job.out() + "-copy")),
                MISSING_OUTPUT_FIELD))
        .hasMessageContainingAll("test@1.0.0", "out-copy", "contract.yaml:5", "changed nothing");
    assertThat(job.files()).isEmpty();
  }

  @Test
  void anOutputThatIsNotWrittenStopsTheStart() {
    job.under(GOOD, output("$OUT-late", ""));
    assertThat(job.rejects(this::toCsv, MISSING_OUTPUT))
        .hasMessageContaining("out-late")
        .hasMessageNotContaining("null");
    assertThat(job.events())
        .filteredOn(event -> event.toString().contains("MISSING_OUTPUT"))
        .hasSize(1);

    job.under(GOOD)
        .rejects(Orders.copyTo(job.out() + "-other"), OUTPUT_LOCATION_MISMATCH, MISSING_OUTPUT);
    job.with("checkOnly")
        .under(GOOD, output("$OUT-late", "", "optional: true"))
        .passes(this::toCsv);
    job.under(GOOD, output("$OUT-late", "")).set("onViolation", "warn").passes(this::toCsv);
    job.with("failOnMissingOutput").rejects(this::toCsv, MISSING_OUTPUT);
  }

  @Test
  void theFixForANullableColumnIsOneThatBeamTakes() {
    ContractViolationException rejection =
        job.under(output("$OUT", "country string!"))
            .rejects(this::toCsv, OUTPUT_FIELD_NULLABILITY_MISMATCH);
    String fix = rejection.result().violations().get(0).remediation();
    assertThat(fix).contains("a schema in which 'country' can't be null");
    assertThat(rejection).hasMessageContaining(fix).hasMessageNotContaining("runtimeDataQuality");
    assertThat(job.lastEvent().at("/violations/0/remediation").asText()).isEqualTo(fix);

    job.set("onViolation", "warn").passes(this::toCsv);
    assertThat(job.lastEvent().get("status").asText()).isEqualTo("WARNED");
    assertThat(job.lastEvent().at("/violations/0/remediation").asText()).isEqualTo(fix);
  }

  @Test
  void warnLetsABreakingPipelineRun() throws IOException {
    job.under(BAD).set("onViolation", "warn").passes(this::toCsv);

    assertThat(job.written()).hasSize(4);
    assertThat(job.lastEvent().get("status").asText()).isEqualTo("WARNED");
    job.set("onViolation", null)
        .with("checkOnly")
        .under(output("$OUT", "tier string", "onViolation: warn"))
        .passes(this::toCsv);
  }

  @Test
  void checkOnlyRunsNothing() {
    PipelineResult result = job.under(GOOD).with("checkOnly").build(this::toCsv).run();

    assertThat(result.waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
    assertThat(result.metrics().allMetrics().getCounters()).isEmpty();
    assertThat(job.files()).isEmpty();
    job.under(BAD).rejects(this::toCsv, MISSING_OUTPUT_FIELD);
  }

  @Test
  void verifyChecksAPipelineOfAnyRunner() {
    Pipeline broken = job.option("runner", "DirectRunner").under(BAD).build(this::toCsv);
    assertThatThrownBy(() -> InvaractBeam.verify(broken))
        .hasMessageContaining("[MISSING_OUTPUT_FIELD]");

    Pipeline good = job.under(GOOD).build(this::toCsv);
    InvaractBeam.verify(good);
    assertThat(good.getOptions().getRunner()).isEqualTo(DirectRunner.class);

    Pipeline checked = job.with("checkOnly").build(this::toCsv);
    InvaractBeam.verify(checked);
    assertThat(checked.run().getState()).isEqualTo(PipelineResult.State.DONE);
    assertThat(job.files()).isEmpty();
  }

  @Test
  void flinkRunsWhatHasPassed() throws IOException {
    job.set("delegate", "FlinkRunner").option("flinkMaster", "[local]").option("parallelism", "1");
    Consumer<Pipeline> copy =
        pipeline ->
            pipeline.apply(Create.of("a", "b")).apply(TextIO.write().to(job.out() + "/part"));
    job.under(output("$OUT", "", "format: parquet")).rejects(copy, OUTPUT_FORMAT_MISMATCH);

    Pipeline pipeline = job.under(output("$OUT", "", "format: text")).build(copy);

    assertThat(pipeline.run()).isInstanceOf(FlinkRunnerResult.class);
    assertThat(job.written()).containsExactlyInAnyOrder("a", "b");
    assertThat(pipeline.getOptions().getRunner()).isEqualTo(InvaractRunner.class);
  }

  @Test
  void badOptionsAreNamedAsBeamSpellsThem() {
    assertThatThrownBy(() -> job.passes(this::toCsv))
        .hasMessageContainingAll("--invaractContract", "--invaractDryRun=true");
    assertThatThrownBy(() -> job.under(output("${lake}/x", "")).passes(this::toCsv))
        .hasMessageContaining("--invaractVar=lake");
    assertThatThrownBy(
            () -> job.under(GOOD).set("onViolation", "wran").set("var", "lake").passes(this::toCsv))
        .hasMessageContainingAll(
            "--invaractOnViolation must be fail or warn", "entry 1 of --invaractVar");
    for (String runner : List.of("Invaract", "Flnik")) {
      assertThatThrownBy(() -> job.set("delegate", runner).passes(this::toCsv))
          .hasStackTraceContaining("--invaractDelegate");
    }
    assertThat(job.files()).isEmpty();
  }

  @Test
  void everySettingIsAnOptionOrMakesNoSenseHere() {
    Reflected options = Reflected.of(PipelineOptionsFactory.as(InvaractOptions.class));

    assertThat(BeamSettings.KEYS)
        .filteredOn(key -> !options.has(BeamSdk.JAVA.spell(key).replace("--i", "getI")))
        .containsExactly("draftUsedFieldsOnly");
  }

  @Test
  void theContractIsFoundByTheJobsName() {
    job.file(
        "contracts/nightly.yaml",
        "id: found\nversion: 1.0.0\noutputs: [{name: o, location: $OUT, format: json}]");
    job.set("contractDir", "$D/contracts").with("checkOnly");

    job.option("jobName", "nightly").rejects(this::toCsv, OUTPUT_FORMAT_MISMATCH);
    job.option("jobName", null)
        .option("appName", "nightly")
        .rejects(this::toCsv, OUTPUT_FORMAT_MISMATCH);
    job.option("appName", "other").rejects(this::toCsv, INVALID_CONTRACT);
    job.set("onMissingContract", "dryRun").passes(this::toCsv);
    assertThat(job.lastEvent().get("eventType").asText()).isEqualTo("DRY_RUN_SUMMARY");
  }

  @Test
  void aPolicyHoldsAndCanInjectARule() {
    job.under(GOOD).with("checkOnly");
    job.set(
        "orgPolicy",
        job.file(
            "policy.yaml",
            "version: '1'\npolicies: [{id: owned, type: require_extension, key: owner}]"));
    job.rejects(this::toCsv, ORG_POLICY_VIOLATION);

    job.file(
        "policy.yaml",
        "version: '1'\npolicies: []\ninject: {rules: [{type: required_group_by, columns: [id]}]}");
    job.rejects(this::toCsv, RULE_REQUIRED_GROUP_BY_VIOLATION);
  }

  @Test
  void aDryRunsDraftEnforcesItsPipeline() {
    job.with("dryRun", "checkOnly").set("draftPath", "$D/draft.yaml").passes(this::toCsv);

    assertThat(job.events())
        .extracting(event -> event.get("eventType").asText())
        .containsExactly("CONTRACT_INFERENCE", "DRY_RUN_SUMMARY");
    assertThat(job.events().get(0).get("selfCheck").asText()).isEqualTo("PASSED");
    assertThat(job.events().get(0).hasNonNull("fingerprints")).isFalse();
    job.set("dryRun", null)
        .set("contract", "$D/draft.yaml")
        .with("rejectUndeclaredInputs", "rejectUndeclaredFields")
        .passes(this::toCsv);
    job.rejects(
        pipeline ->
            Orders.rows(pipeline).apply(Select.fieldNames("id")).apply(Orders.toCsv(job.out())),
        MISSING_OUTPUT_FIELD);
  }

  @Test
  void scratchIsWrittenFreely() {
    job.under(GOOD)
        .with("checkOnly")
        .set("scratch", "$D/data/tmp")
        .passes(Orders.copyTo(job.fill("$D/data/tmp/a")).andThen(this::toCsv));

    assertThat(job.events()).hasSize(1);
  }

  @Test
  void pinnedSettingsBeatTheJobsAndItsTrustedSteps() {
    Map<String, String> pinned =
        Map.of(
            PinnedSettings.VARIABLE,
            job.file("pinned.properties", "onViolation=fail\nallowCommands="));

    BeamSettings settings =
        BeamSettings.of(BeamSdk.JAVA, Map.of("onViolation", "warn", "trustedSteps", "*"), pinned);

    assertThat(settings.common().onlyWarns()).isFalse();
    assertThat(settings.trusted().patterns()).isEmpty();
  }
}
