package com.invaract.enforcement.spi.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.spi.Capability;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JobRunTest {
  static final String CONTRACT =
      """
      id: orders
      version: 1.0.0
      outputs:
        - name: totals
          location: /lake/totals
          format: csv
          schema:
            fields:
              - {name: id, type: long, required: true, nullable: true, constraints: [{type: range, gte: 0}]}
      """;

  private final FakeEngine engine = new FakeEngine();
  private final List<NotificationEvent> events = new ArrayList<>();

  @Test
  void aWriteThatPassesIsReportedWhenItCompletes() {
    JobRun run = start("contract=c.yaml", "jobId=nightly", "failOnMissingOutput=true");

    StatementFacts facts = write("totals", "id");
    assertThat(run.check(facts)).singleElement().matches(v -> v.result().passed());
    run.completed(
        new WriteId(
            facts.id(),
            dataset("totals"),
            Operation.WRITE,
            SaveMode.APPEND,
            false,
            columns("id"),
            List.of()),
        new WriteMetrics(5, 3L, null, null, null, null, List.of()));
    run.end();

    assertThat(verdicts()).containsExactly("PASSED []");
    assertThat((WriteEvent) events.get(1))
        .extracting(
            WriteEvent::contract, WriteEvent::rowCount, e -> e.job().engine(), e -> e.job().jobId())
        .containsExactly("orders@1.0.0", 3L, "fake", "nightly");
    assertThat(((WriteEvent) events.get(1)).link())
        .isNotNull()
        .isEqualTo(((ContractValidationEvent) events.get(0)).link());
    assertThat(engine.failures).isEmpty();
  }

  @Test
  void aSecretInTheContractsUrlIsInNoErrorOrEvent() {
    String url = "store://key:hunter2@bucket/c.yaml?sig=hunter2";
    assertThatThrownBy(() -> start("contract=" + url))
        .hasMessageContaining("c.yaml")
        .hasMessageNotContaining("hunter2");

    engine.files.put(url, CONTRACT);
    JobRun run = start("contract=" + url);
    assertThatThrownBy(() -> run.check(write("totals", "other")))
        .hasMessageContaining("c.yaml:9")
        .hasMessageNotContaining("hunter2");
    assertThat(events).hasSize(2).noneMatch(event -> event.toJson().contains("hunter2"));
  }

  @Test
  void aVerdictHasItsProofs() {
    JobRun run = start("contract=c.yaml", "staticDataQuality=true");

    assertThat(run.check(write("totals", "id")).get(0).result().dataQuality()).isNotEmpty();
  }

  @Test
  void aBreakingWriteIsStopped() {
    JobRun run = start("contract=c.yaml");
    StatementFacts facts = write("totals", "other");

    assertThatThrownBy(() -> run.check(facts))
        .isInstanceOf(ContractViolationException.class)
        .hasMessageContaining("It was stopped");
    assertThat(verdicts()).containsExactly("FAILED [MISSING_OUTPUT_FIELD]");
  }

  @Test
  void warnModeStopsNothing() {
    JobRun run = start("contract=c.yaml", "onViolation=warn");

    run.check(write("totals", "other"));
    run.check(
        new StatementFacts(
            List.of(),
            List.of(new Refusal("Vacuum", "is unknown", "Drop it.", null)),
            CaseSensitivity.EXACT));

    assertThat(run.mayStop()).isFalse();
    assertThat(verdicts())
        .containsExactly("WARNED [MISSING_OUTPUT_FIELD]", "WARNED [UNVERIFIABLE_WRITE]");
  }

  @Test
  void anOutputThatWasNeverWrittenFailsTheJobOnce() {
    JobRun run = start("contract=c.yaml", "failOnMissingOutput=true");

    run.end();
    run.end();

    assertThat(verdicts()).containsExactly("FAILED [MISSING_OUTPUT]");
    assertThat(engine.failures).singleElement().asString().contains("'totals'");
  }

  @Test
  void anInternalErrorInWarnModeLeavesNoOutputMissingThatItsStatementMayWrite() {
    for (List<DatasetRef> targets : List.of(List.of(dataset("totals")), List.<DatasetRef>of())) {
      events.clear();
      JobRun run = start("contract=c.yaml", "onViolation=warn", "failOnMissingOutput=true");
      run.failed("Save", targets, new IllegalStateException());
      run.end();

      assertThat(verdicts()).containsExactly("WARNED [UNVERIFIABLE_WRITE]");
      assertThat(engine.failures).isEmpty();
    }
  }

  @Test
  void anOutputIsStillMissingAfterAnInternalErrorThatStoppedItsWriteOrWasElsewhere() {
    JobRun warned = start("contract=c.yaml", "onViolation=warn");
    warned.failed("Save", List.of(dataset("other")), new IllegalStateException());
    warned.end();
    JobRun stopped = start("contract=c.yaml");
    assertThatThrownBy(() -> stopped.failed("Save", new IllegalStateException()))
        .isInstanceOf(ContractViolationException.class);
    stopped.end();

    assertThat(verdicts()).contains("WARNED [MISSING_OUTPUT]", "FAILED [MISSING_OUTPUT]");
  }

  @Test
  void aContractThatCannotBeReadIsNamedOnceInItsFinding() {
    assertThatThrownBy(() -> start("contract=nowhere.yaml"))
        .hasMessageContaining("[INVALID_CONTRACT] nowhere.yaml: the file can't be read")
        .hasMessageNotContaining("(nowhere.yaml)");
  }

  @Test
  void aDryRunsDraftEnforcesTheNextRun() {
    JobRun dryRun = start("dryRun=true", "draftPath=draft.yaml", "orgPolicy=nowhere.yaml");
    assertThat(dryRun.check(write("daily", "id"))).isEmpty();
    dryRun.end();
    assertThat(engine.files.get("draft.yaml")).contains("id: nightly_load", "/lake/daily");

    JobRun run = start("contract=draft.yaml");
    run.check(write("daily", "id"));
    assertThatThrownBy(() -> run.check(write("daily", "other")))
        .hasMessageContaining("MISSING_OUTPUT_FIELD");
  }

  @Test
  void aDeclaredDatasetIsNeverScratch() {
    JobRun run = start("contract=c.yaml", "scratch=${root}", "var.root=/lake");

    assertThat(run.roles().isScratch(dataset("staging"))).isTrue();
    assertThat(run.roles().isScratch(dataset("totals"))).isFalse();
  }

  @Test
  void fixesAreWordedForTheEngine() {
    assertThatThrownBy(this::start)
        .hasMessageContaining("set --fake-contract to a contract file, or --fake-dryRun=true");
    assertThatThrownBy(() -> start("contarct=c.yaml"))
        .hasMessageContaining("did you mean --fake-contract?");
    assertThatThrownBy(() -> start("contract=c.yaml", "scratch=${root}"))
        .hasMessageContaining("--fake-var.root");
    assertThatThrownBy(() -> start("contract=c.yaml").failed("Load", new IllegalStateException()))
        .hasMessageContaining("--fake-onViolation=warn");
    engine.lacking.put(Capability.FORMAT, "it has no formats");
    assertThatThrownBy(() -> start("contract=c.yaml"))
        .hasMessageContaining("the Fake adapter can't check it: it has no formats");
  }

  private JobRun start(String... settings) {
    engine.files.put("c.yaml", CONTRACT);
    return new JobRun(engine.with(settings), RunSetup.fromSettings(events::add));
  }

  private List<String> verdicts() {
    return events.stream()
        .filter(ContractValidationEvent.class::isInstance)
        .map(ContractValidationEvent.class::cast)
        .map(e -> e.status() + " " + e.result().violations().stream().map(Violation::type).toList())
        .toList();
  }

  static StatementFacts write(String directory, String column) {
    Write write =
        new Write(
            Operation.WRITE,
            "Save",
            dataset(directory),
            SaveMode.APPEND,
            columns(column),
            List.of(),
            null,
            List.of(),
            Sources.NONE,
            () -> new WritePlan(new Rel(new Step.Existing(), List.of(), columns(column))));
    return new StatementFacts(
        List.of(new PlannedWrite(write, false, false, verdict -> List.of())),
        List.of(),
        CaseSensitivity.EXACT);
  }

  static DatasetRef dataset(String directory) {
    return DatasetRef.of(new Address.Storage("file:", List.of("lake", directory)), "csv");
  }

  static List<Member> columns(String name) {
    return List.of(new Member(name, new DataType.Primitive("long"), true));
  }
}
