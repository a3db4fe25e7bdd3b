package com.invaract.enforcement.spi.run;

import static com.invaract.enforcement.spi.run.JobRunTest.columns;
import static com.invaract.enforcement.spi.run.JobRunTest.dataset;
import static com.invaract.enforcement.spi.run.JobRunTest.write;
import static com.invaract.verification.notification.testing.LineageEvents.contractFacet;
import static io.openlineage.client.OpenLineage.RunEvent.EventType.COMPLETE;
import static io.openlineage.client.OpenLineage.RunEvent.EventType.FAIL;
import static io.openlineage.client.OpenLineage.RunEvent.EventType.RUNNING;
import static io.openlineage.client.OpenLineage.RunEvent.EventType.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.internal.events.RunListener;
import com.invaract.enforcement.internal.events.SafeListener;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.testing.LineageEvents;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import com.sun.net.httpserver.HttpServer;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineage.RunEvent;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenLineageRunTest {
  private static final String PARENT = "0193f0a1-7c2e-7000-8000-0123456789ab";

  private final FleetJob job = new FleetJob();
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private HttpServer collector;
  @TempDir Path folder;

  @AfterEach
  void stopCollector() {
    if (collector != null) {
      collector.stop(0);
    }
  }

  @Test
  void aRunStartsReportsEachCompletedWriteAndCompletes() {
    job.engine.environment.put("OPENLINEAGE_PARENT_ID", "air/flow/daily.load/" + PARENT);
    JobRun run = start("jobId=nightly", "openLineageNamespace=shop");
    run.check(write("totals", "id"));
    complete(run, write("totals", "id"));
    run.end();

    List<RunEvent> events = events();
    assertThat(events).extracting(RunEvent::getEventType).containsExactly(START, RUNNING, COMPLETE);
    assertThat(events)
        .extracting(e -> e.getRun().getRunId())
        .containsOnly(events.get(0).getRun().getRunId());
    assertThat(events)
        .extracting(e -> e.getJob().getNamespace() + " " + e.getJob().getName())
        .containsOnly("shop nightly");
    assertThat(events).extracting(RunEvent::getEventTime).isSorted().doesNotHaveDuplicates();
    OpenLineage.ParentRunFacet parent = events.get(0).getRun().getFacets().getParent();
    assertThat(
            List.of(
                parent.getJob().getNamespace(),
                parent.getJob().getName(),
                parent.getRun().getRunId().toString()))
        .containsExactly("air/flow", "daily.load", PARENT);
    OpenLineage.OutputDataset output = events.get(1).getOutputs().get(0);
    assertThat(output.getOutputFacets().getOutputStatistics().getRowCount()).isEqualTo(3);
    assertThat(output.getFacets().getSchema().getFields())
        .extracting(f -> f.getName() + " " + f.getType())
        .containsExactly("id long");
    assertThat(events.get(2).getOutputs())
        .extracting(OpenLineage.OutputDataset::getName)
        .containsExactly("/lake/totals");
    assertThat(contractFacet(events.get(1)).get("writeId").asText())
        .isEqualTo(((WriteEvent) job.events.get(2)).link().writeId());
  }

  @Test
  void aRejectionFailsTheRunAndClaimsNoColumns() {
    JobRun run = start();
    assertThatThrownBy(() -> run.check(write("totals", "other")))
        .isInstanceOf(ContractViolationException.class);
    run.end();

    List<RunEvent> events = events();
    assertThat(events).extracting(RunEvent::getEventType).containsExactly(START, RUNNING, FAIL);
    assertThat(events.get(1).getOutputs().get(0).getFacets().getSchema()).isNull();
    assertThat(LineageEvents.assertions(events.get(1)))
        .containsExactly("contract - false", "MISSING_OUTPUT_FIELD id false");
    assertThat(events.get(2).getOutputs()).isEmpty();
    assertThat(events.get(2).getRun().getFacets().getErrorMessage().getMessage())
        .contains("MISSING_OUTPUT_FIELD");
  }

  @ParameterizedTest
  @CsvSource({
    "onViolation=warn, other, WARNED",
    "dryRun=true, other, none",
    "checkOnly=true, id, PASSED"
  })
  void everyModeReports(String setting, String column, String status) {
    JobRun run = start(setting);
    complete(run, write("totals", column));
    run.end();

    assertThat(events())
        .extracting(RunEvent::getEventType)
        .containsExactly(START, RUNNING, COMPLETE);
    assertThat(contractFacet(events().get(2)).path("status").asText("none")).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource({"true, FAIL", "false, COMPLETE"})
  void aMissingOutputFailsTheRunIfItFailsTheJob(boolean fails, RunEvent.EventType last) {
    start("failOnMissingOutput=" + fails).end();
    assertThat(events()).extracting(RunEvent::getEventType).containsExactly(START, last);
  }

  @Test
  void anOutputIsNotBlamedForAnotherOutputOfItsStatement() {
    JobRun run = start();
    List<PlannedWrite> both =
        List.of(write("totals", "id").writes().get(0), write("elsewhere", "id").writes().get(0));
    assertThatThrownBy(() -> run.check(new StatementFacts(both, List.of(), CaseSensitivity.EXACT)))
        .isInstanceOf(ContractViolationException.class);
    run.end();

    assertThat(LineageEvents.assertions(events().get(1))).containsExactly("contract - true");
    assertThat(LineageEvents.assertions(events().get(2)))
        .containsExactly("contract - false", "OUTPUT_LOCATION_MISMATCH - false");
  }

  @Test
  void theLastEventListsInputsUpToItsLimitAndSaysSo() {
    JobRun run = start();
    complete(run, totals(columns("id"), 900));
    complete(run, totals(columns("id"), 1_001));
    run.end();

    RunEvent last = events().get(3);
    assertThat(last.getInputs()).hasSize(1_000);
    assertThat(contractFacet(last).get("inputsTruncatedAt").asInt()).isEqualTo(1_000);
  }

  @Test
  void aListenerThatFailsDoesNotReplaceTheRejection() {
    RunListener broken =
        (RunListener)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {RunListener.class},
                (proxy, method, arguments) -> {
                  throw new NoClassDefFoundError(method.getName());
                });
    RunListener safe = new SafeListener(broken);
    ContractViolationException rejection =
        new ContractViolationException("stopped", VerificationResult.of("c@1.0", List.of()), null);

    assertThatCode(
            () -> {
              safe.started(null);
              safe.allowed(write("totals", "id"), List.of());
              safe.rejected(null, rejection);
              safe.ended();
            })
        .doesNotThrowAnyException();
  }

  @Test
  void aContractThatCantBeReadFailsTheRun() {
    job.engine.files.put("bad.yaml", "id: [");
    assertThatThrownBy(() -> start("contract=bad.yaml"))
        .isInstanceOf(ContractViolationException.class);
    assertThat(events()).extracting(RunEvent::getEventType).containsExactly(START, FAIL);
  }

  @Test
  void aLargeSchemaAndItsLineageAreCutAndSaySo() {
    List<Member> wide = IntStream.range(0, 12_000).mapToObj(i -> columns("c" + i).get(0)).toList();
    JobRun run = start("onViolation=warn");
    complete(run, totals(wide, 0));
    run.end();

    OpenLineage.DatasetFacets facets = events().get(1).getOutputs().get(0).getFacets();
    assertThat(facets.getSchema().getFields()).hasSize(2_000);
    assertThat(facets.getSchema().getAdditionalProperties()).containsEntry("truncatedAt", 2_000);
    assertThat(LineageEvents.edges(events().get(1))).hasSize(10_000);
    assertThat(facets.getColumnLineage().getAdditionalProperties())
        .containsEntry("truncatedAt", 10_000);
  }

  @Test
  void aCollectorGetsTheEventsInOrderAfterARetry() throws IOException {
    job.engine.environment.put("KEY", "hunter2");
    start("openLineageUrl=" + collector(503), "openLineageApiKeyEnv=KEY").end();

    assertThat(requests)
        .containsExactly(
            "/api/v1/lineage Bearer hunter2 START",
            "/api/v1/lineage Bearer hunter2 START",
            "/api/v1/lineage Bearer hunter2 COMPLETE");
  }

  @Test
  void aCollectorThatIsDownLeavesTheEventsInTheDeadLetter() throws IOException {
    String url = collector(200);
    collector.stop(0);
    job.engine.files.put(
        "notify.properties",
        "sink.enabled=false\nopenLineage.retry.maxAttempts=1\nopenLineage.deadLetter.path="
            + folder.resolve("lineage.jsonl"));
    JobRun run = start("openLineageUrl=" + url, "notifyConfig=notify.properties");
    complete(run, write("totals", "id"));
    run.end();

    assertThat(events())
        .extracting(RunEvent::getEventType)
        .containsExactly(START, RUNNING, COMPLETE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      openLineageUrl=kafka://me:hunter2@broker/t | --fake-openLineageUrl must start with http://, https:// or file:
      openLineageUrl=http://me:hunter2@a b/      | --fake-openLineageUrl is not a valid URL
      openLineageUrl=file:lineage.jsonl          | as in file:///tmp/events.jsonl
      openLineageApiKeyEnv=hunter2               | --fake-openLineageApiKeyEnv names no environment variable
      notifyConfig=notify.properties             | did you mean openLineage.retry.maxAttempts?
      """)
  void aBadSettingStopsTheJobAndShowsNoSecret(String setting, String message) throws IOException {
    job.engine.files.put("notify.properties", "openLineage.retry.maxAtempts=1");
    String url = collector(200);
    assertThatThrownBy(() -> start("openLineageUrl=" + url, setting))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  private JobRun start(String... settings) {
    return job.under(
        "{}",
        Stream.concat(
                Stream.of("openLineageUrl=" + folder.resolve("lineage.jsonl").toUri()),
                Stream.of(settings))
            .toArray(String[]::new));
  }

  private static StatementFacts totals(List<Member> columns, int inputs) {
    List<Read> reads =
        IntStream.range(0, inputs).mapToObj(i -> new Read(dataset("in" + i), List.of())).toList();
    Write write =
        new Write(
            Operation.WRITE,
            "Save",
            dataset("totals"),
            SaveMode.APPEND,
            columns,
            List.of(),
            null,
            List.of(),
            new Sources(reads, List.of(), List.of()),
            () -> new WritePlan(new Rel(new Step.Existing(), List.of(), columns)));
    return new StatementFacts(
        List.of(new PlannedWrite(write, false, false, verdict -> List.of())),
        List.of(),
        CaseSensitivity.EXACT);
  }

  private static void complete(JobRun run, StatementFacts facts) {
    run.check(facts);
    Write write = facts.writes().get(0).write();
    run.completed(
        new WriteId(
            facts.id(),
            write.target(),
            Operation.WRITE,
            SaveMode.APPEND,
            false,
            write.schema(),
            List.of()),
        new WriteMetrics(5, 3L, 100L, 1L, null, null, List.of()));
  }

  private List<RunEvent> events() {
    return LineageEvents.in(folder.resolve("lineage.jsonl"));
  }

  private String collector(int firstStatus) throws IOException {
    collector = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    collector.createContext(
        "/",
        exchange -> {
          RunEvent event =
              LineageEvents.read(
                  new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
          requests.add(
              exchange.getRequestURI()
                  + " "
                  + exchange.getRequestHeaders().getFirst("Authorization")
                  + " "
                  + event.getEventType());
          exchange.sendResponseHeaders(requests.size() == 1 ? firstStatus : 200, -1);
          exchange.close();
        });
    collector.start();
    return "http://127.0.0.1:" + collector.getAddress().getPort();
  }
}
