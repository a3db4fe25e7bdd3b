package com.invaract.enforcement.spi.run;

import static com.invaract.enforcement.spi.DatasetChange.Kind.ADOPT;
import static com.invaract.enforcement.spi.DatasetChange.Kind.CREATE;
import static com.invaract.enforcement.spi.DatasetChange.Kind.DELETE;
import static com.invaract.enforcement.spi.DatasetChange.Kind.DROP;
import static com.invaract.enforcement.spi.DatasetChange.Kind.RENAME;
import static com.invaract.enforcement.spi.DatasetChange.Kind.UPDATE;
import static com.invaract.enforcement.spi.DatasetChange.Kind.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.DatasetChange.Kind;
import com.invaract.enforcement.spi.Execution;
import com.invaract.enforcement.spi.Execution.Progress;
import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.Undo;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.notification.testing.CapturedLog;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stages, half-written outputs and an output's own mode, on an engine that does as it is told. */
class WholeJobsTest {
  private static final String POLICY = "orgPolicy=p.yaml";

  @RegisterExtension final CapturedLog log = new CapturedLog();
  @TempDir Path folder;
  private final FleetJob job = new FleetJob();
  private final List<String> undone = new ArrayList<>();
  private JobRun run;

  @Test
  void anyRejectionTellsOfAHalfWrittenOutputAndOnlyItsRefillRestoresIt() {
    start("whenHalfWritten: restore");
    run.check(change(DELETE, "t", Progress.COMPLETED));

    assertThat(
            List.of(
                rejection(write(WRITE, "elsewhere", "id")),
                rejection(write(WRITE, "u", "other")),
                rejection(FleetJob.refused("Load")),
                run.halfWrittenNote()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("Output 't'", "earlier DELETE", "UNDO DELETE")
                    .doesNotContain("changed nothing"));
    assertThat(undone).isEmpty();

    assertThat(rejection(write(WRITE, "t", "other"))).contains("Invaract restored output 't'");
    assertThat(undone).containsExactly("DELETE");
  }

  @ParameterizedTest
  @EnumSource(names = {"DELETE", "REPLACE"})
  void afterARestoreTheJobMustStartOverBeforeItAppends(Kind again) {
    start("whenHalfWritten: restore");
    run.check(change(DELETE, "t", Progress.COMPLETED));
    rejection(write(WRITE, "t", "other"));

    for (int retry = 0; retry < 2; retry++) {
      assertThat(rejection(write(WRITE, "t", "id")))
          .contains(
              "UNVERIFIABLE_WRITE", "undid this application's DELETE", "Repeat that statement");
    }
    run.check(write(WRITE, "u", "id"));
    run.check(change(again, "t", Progress.CHANGED_NOTHING));
    run.check(write(WRITE, "t", "id"));

    assertThat(undone).containsExactly("DELETE");
  }

  @ParameterizedTest
  @EnumSource(names = {"RUNNING", "FAILED", "CHANGED_NOTHING"})
  void onlyACompletedChangeCounts(Progress progress) {
    start("whenHalfWritten: restore");
    run.check(change(DELETE, "t", progress));

    assertThat(rejection(write(WRITE, "t", "other"))).contains("changed nothing");
    assertThat(undone).isEmpty();
  }

  @Test
  void onlyACompletedWriteRefills() {
    start("");
    run.check(change(DELETE, "t", Progress.COMPLETED));
    run.check(change(WRITE, "t", Progress.FAILED));
    assertThat(rejection(write(WRITE, "t", "other"))).contains("half written", "UNDO DELETE");
    assertThat(undone).isEmpty();

    run.check(write(WRITE, "t", "id"));
    assertThat(run.halfWrittenNote()).isEmpty();
  }

  @Test
  void nothingIsHalfWrittenUnderCheckOnly() {
    start("whenHalfWritten: finish", "checkOnly=true");
    run.check(change(DROP, "t", Progress.COMPLETED));

    assertThat(rejection(write(CREATE, "t", "other"))).contains("changed nothing");
  }

  @Test
  void changesAreUndoneLatestFirst() {
    start("whenHalfWritten: restore");
    run.check(change(UPDATE, "t", Progress.COMPLETED));
    run.check(rename("t", "t_old"));

    rejection(write(CREATE, "t_new", "other"));

    assertThat(undone).containsExactly("RENAME", "UPDATE");
  }

  @ParameterizedTest
  @EnumSource(names = {"DROP", "WRITE", "DELETE"})
  void aTableThatChangedUnderItsOtherNameIsNotRenamedBack(Kind kind) {
    start("whenHalfWritten: restore");
    run.check(rename("t", "t_old"));
    run.check(change(kind, "t_old", Progress.COMPLETED));

    assertThat(rejection(write(CREATE, "t", "other")))
        .contains("RENAME to main.t_old", "Invaract knows no statement");
    assertThat(undone).isEmpty();
  }

  @Test
  void nothingIsRestoredUnderAWriteThatStillRuns() {
    start("whenHalfWritten: restore");
    run.check(change(DELETE, "t", Progress.COMPLETED));
    run.check(change(WRITE, "t", Progress.RUNNING));

    assertThat(rejection(write(WRITE, "t", "other"))).contains("half written");
    assertThat(undone).isEmpty();
  }

  @Test
  void aBadRowRestoresTooAndItsErrorIsBroughtUpToDate() {
    start("whenHalfWritten: restore");
    run.check(change(DELETE, "t", Progress.COMPLETED));
    run.check(change(WRITE, "t", Progress.RUNNING));
    var inTask =
        new ContractViolationException(
            "A row was stopped." + run.halfWrittenNote() + "\nFindings",
            VerificationResult.of("c@1", List.of()),
            null);

    assertThat(run.afterBadRow(inTask, table("t")))
        .hasMessageStartingWith("A row was stopped. Invaract restored")
        .hasMessageEndingWith("\nFindings")
        .hasMessageNotContaining("half written");
    assertThat(undone).containsExactly("DELETE");
  }

  @Test
  void aFinishedStageArrivesWithItsFindingsAndAnUncheckedOneDoesNot() {
    start("whenHalfWritten: finish");
    run.check(change(DROP, "t", Progress.COMPLETED));
    assertThat(rejection(arrival("other"))).contains("MISSING_OUTPUT_FIELD");

    run.check(write(CREATE, "t_new", "other"));
    run.check(arrival("id"));

    assertThat(job.verdicts())
        .endsWith("WARNED [MISSING_OUTPUT_FIELD]", "WARNED [MISSING_OUTPUT_FIELD]");
    assertThat(log.text()).contains("whenHalfWritten is finish");
  }

  @Test
  void aStageThatTookRowsPastTheCheckIsUncheckedAgain() {
    start("", "allowCommands=Vendor");
    run.check(write(CREATE, "t_new", "id"));
    run.check(change(ADOPT, "t_new", Progress.COMPLETED));
    assertThat(rejection(arrival("id"))).contains("UNVERIFIABLE_WRITE");

    run.check(write(CREATE, "t_new", "id"));
    run.check(
        new StatementFacts(
            List.of(),
            List.of(new StatementFacts.Refusal("Vendor", "is unknown", "Drop it.", null)),
            CaseSensitivity.EXACT));
    assertThat(rejection(arrival("id"))).contains("UNVERIFIABLE_WRITE");
  }

  @ParameterizedTest
  @CsvSource({"WRITE, /tmp/t_new.files", "REPLACE, /tmp/t_new.files/dt=1"})
  void aStageWhoseFilesChangedAsScratchIsUncheckedAgain(Kind kind, String path) {
    start("", "scratch=/tmp");
    run.check(write(CREATE, "t_new", "id"));
    DatasetChange byPath =
        new DatasetChange(kind, "Save", DatasetRef.of(directory(path), null), null, false, false);
    run.check(
        new StatementFacts(
            List.of(),
            List.of(),
            CaseSensitivity.EXACT,
            List.of(byPath),
            new Told(Progress.COMPLETED, undone)));

    assertThat(rejection(arrival("id")))
        .contains("may hold rows that this application has not checked");
  }

  @Test
  void scratchWinsOverAWiderPatternOfAnyDeclaration() {
    job.engine.files.put(
        "c.yaml",
        "{id: c, version: 1.0.0, inputs: [{name: i, location: 'i_*'}], outputs: [{name: o, location: 'o_*', stagedAt: ['s_*']}]}");

    run = job.start("contract=c.yaml", "scratch=i_tmp,o_tmp*,s_old,*");
    run.check(change(DROP, "o_tmp1", Progress.COMPLETED));

    assertThat(List.of("i_tmp", "i_1", "o_tmp1", "o_1", "s_old", "s_new"))
        .filteredOn(name -> run.roles().isScratch(table(name)))
        .containsExactly("i_tmp", "o_tmp1", "s_old");
    assertThat(run.halfWrittenNote()).isEmpty();
  }

  @Test
  void anOutputsModeBeatsTheRuns() {
    start("onViolation: warn", "onViolation=fail");
    run.check(write(WRITE, "t", "other"));
    rejection(write(WRITE, "u", "other"));
    assertThat(outputsThatOnlyCountBadRows()).containsExactly("t");

    start("onViolation: fail", "onViolation=warn");
    run.check(write(WRITE, "u", "other"));
    rejection(write(WRITE, "t", "other"));
    assertThat(outputsThatOnlyCountBadRows()).containsExactly("u");
    assertThat(run.mayStop()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"onViolation: warn", "whenHalfWritten: finish"})
  void aPinnedFailBeatsAnOutputsKey(String key) throws IOException {
    Path pinned = Files.writeString(folder.resolve("pinned.properties"), "onViolation=fail");
    job.engine.environment.put(PinnedSettings.VARIABLE, pinned.toString());
    start(key);
    run.check(change(DROP, "t", Progress.COMPLETED));

    assertThat(rejection(write(CREATE, "t", "other"))).contains("half written");
    assertThat(outputsThatOnlyCountBadRows()).isEmpty();
    assertThat(log.text()).contains("'" + key + "' of output 't' is ignored");
  }

  @ParameterizedTest
  @ValueSource(strings = {"onViolation: warn", "whenHalfWritten: finish"})
  void anOutputsKeyCoversNothingThatAPolicyInjects(String key) {
    job.engine.files.put(
        "p.yaml",
        "{version: '1', inject: {minVerificationOptions: {rejectUndeclaredFields: true, runtimeDataQuality: true}}}");
    start(key, POLICY);
    run.check(change(DROP, "t", Progress.COMPLETED));

    assertThat(rejection(write(CREATE, "t", "id", "extra"))).contains("what a policy injects");
    assertThat(rejection(write(CREATE, "t_new", "id", "extra"))).contains("what a policy injects");
    rejection(arrival("id"));
    run.check(write(CREATE, "t"));

    assertThat(job.verdicts()).endsWith("WARNED [MISSING_OUTPUT_FIELD]");
    assertThat(outputsThatOnlyCountBadRows()).isEmpty();
  }

  @Test
  void aDeclaredDatasetIsNoStageUnderAWiderPattern() {
    job.engine.files.put(
        "c.yaml",
        "{id: c, version: 1.0.0, inputs: [{name: raw, location: t_raw}], outputs: [{name: t, location: t, stagedAt: ['t_*']}, {name: u, location: t_u}]}");

    run = job.start("contract=c.yaml");

    assertThat(List.of("t_new", "t_raw", "t_u"))
        .filteredOn(name -> run.roles().isStage(table(name)) || run.roles().isInStage(table(name)))
        .containsExactly("t_new");
  }

  @Test
  void theManualsContractLoads() throws IOException {
    String page = Files.readString(Path.of("../docs/staging.md"));
    job.engine.files.put("c.yaml", page.replaceFirst("(?s).*?```yaml\n(.*?)```.*", "$1"));

    run = job.start("contract=c.yaml");

    assertThat(
            run.roles()
                .isStage(
                    DatasetRef.of(new Address.Table(List.of("main", "dw", "totals_new")), null)))
        .isTrue();
  }

  private void start(String keyOfT, String... settings) {
    String schema = "schema: {fields: [{name: id, type: long, required: true, nullable: true}]}";
    job.engine.files.put(
        "c.yaml",
        "{id: c, version: 1.0.0, outputs: [{name: t, location: t, stagedAt: [t_new], %s, %s}, {name: u, location: u, %s}]}"
            .formatted(schema, keyOfT, schema));
    run =
        job.start(
            Stream.concat(Stream.of("contract=c.yaml"), Stream.of(settings))
                .toArray(String[]::new));
  }

  private List<String> outputsThatOnlyCountBadRows() {
    return run.verifier().orElseThrow().declarations().contract().outputs().stream()
        .filter(run::onlyCountsBadRows)
        .map(Dataset::name)
        .toList();
  }

  private String rejection(StatementFacts facts) {
    return catchThrowableOfType(ContractViolationException.class, () -> run.check(facts))
        .getMessage();
  }

  private StatementFacts change(Kind kind, String table, Progress progress) {
    return facts(List.of(), kind, table, null, progress);
  }

  private StatementFacts rename(String from, String to) {
    return facts(List.of(), RENAME, to, table(from), Progress.COMPLETED);
  }

  private StatementFacts arrival(String column) {
    return facts(
        planned(Operation.ALTER, "t", column), RENAME, "t", table("t_new"), Progress.COMPLETED);
  }

  private StatementFacts write(Kind kind, String table, String... columns) {
    return facts(planned(Operation.WRITE, table, columns), kind, table, null, Progress.COMPLETED);
  }

  private StatementFacts facts(
      List<PlannedWrite> writes, Kind kind, String table, DatasetRef from, Progress progress) {
    DatasetChange change = new DatasetChange(kind, "Command", table(table), from, false, true);
    return new StatementFacts(
        writes, List.of(), CaseSensitivity.EXACT, List.of(change), new Told(progress, undone));
  }

  private static List<PlannedWrite> planned(Operation operation, String table, String... names) {
    List<DataType.Member> columns =
        Stream.of(names)
            .flatMap(
                name -> JobRunTest.write(table, name).writes().get(0).write().schema().stream())
            .toList();
    Write write =
        new Write(
            operation,
            "Command",
            table(table),
            null,
            columns,
            List.of(),
            null,
            List.of(),
            Sources.NONE,
            () -> new WritePlan(new Rel(new Step.Existing(), List.of(), columns)));
    return List.of(new PlannedWrite(write, false, false, verdict -> List.of()));
  }

  private static DatasetRef table(String name) {
    return new DatasetRef(
        List.of(directory("/tmp/" + name + ".files"), new Address.Table(List.of("main", name))),
        null,
        new CatalogIdentity("fake", "main", null, List.of(), name));
  }

  private static Address directory(String path) {
    return new Address.Storage("file:", List.of(path.substring(1).split("/")));
  }

  /** A statement that ends as the test says, and whose undo leaves its name in a list. */
  private record Told(Progress progress, List<String> undone) implements Execution {
    @Override
    public void follow() {}

    @Override
    public Optional<Undo> undo(DatasetChange change) {
      return Optional.of(
          new Undo() {
            @Override
            public Optional<String> statement() {
              return Optional.of("UNDO " + change.kind());
            }

            @Override
            public Optional<String> run() {
              undone.add(change.kind().name());
              return Optional.empty();
            }
          });
    }
  }
}
