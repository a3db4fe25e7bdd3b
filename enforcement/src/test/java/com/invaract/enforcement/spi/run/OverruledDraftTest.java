package com.invaract.enforcement.spi.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.DatasetChange.Kind;
import com.invaract.enforcement.spi.Execution;
import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.notification.DryRunSummaryEvent;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.testing.PlanBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A draft is not safe to enforce where the platform's settings overrule what makes it so. */
class OverruledDraftTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "onViolation=fail, db.t is dropped or emptied",
    "scratch=/tmp, would stop the job at db.tmp; list that in --fake-scratch",
    "jobId=x,"
  })
  void theSummarySaysSo(String pinned, String doubt) throws IOException {
    FleetJob job = new FleetJob();
    job.engine.environment.put(
        PinnedSettings.VARIABLE, Files.writeString(folder.resolve("pins"), pinned).toString());
    JobRun run = job.start("dryRun=true");
    run.check(statement(Kind.CREATE, "tmp"));
    run.check(statement(Kind.DROP, "tmp"));
    run.check(statement(Kind.DROP, "t"));
    run.check(statement(Kind.CREATE, "t"));
    run.end();
    DryRunSummaryEvent summary = (DryRunSummaryEvent) job.events.get(job.events.size() - 1);
    assertThat(summary.review().diagnostics())
        .hasSize(doubt == null ? 0 : 1)
        .allMatch(line -> line.contains(doubt));
  }

  private static StatementFacts statement(Kind kind, String name) {
    DatasetRef table =
        new DatasetRef(
            List.of(new Address.Table(List.of("main", "db", name))),
            "parquet",
            new CatalogIdentity("hive", "main", null, List.of("db"), name));
    Write write = PlanBuilder.read("/in", "id long").writeTo("/any").to(table).build();
    List<PlannedWrite> writes =
        kind == Kind.DROP
            ? List.of()
            : List.of(new PlannedWrite(write, false, false, any -> List.of()));
    DatasetChange change = new DatasetChange(kind, "Test", table, null, false, false);
    return new StatementFacts(
        writes, List.of(), CaseSensitivity.EXACT, List.of(change), Execution.UNKNOWN);
  }
}
