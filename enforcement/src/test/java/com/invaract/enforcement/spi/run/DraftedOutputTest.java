package com.invaract.enforcement.spi.run;

import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.ContractParser;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.CsvOption;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.DatasetChange.Kind;
import com.invaract.enforcement.spi.Execution;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.notification.DryRunSummaryEvent;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.testing.PlanBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DraftedOutputTest {
  private final FleetJob job = new FleetJob();
  private final JobRun run = job.start("dryRun=true");

  @Test
  void aStagedColumnThatIsNeverNullPassesTheSelfCheck() {
    DatasetRef stage = table("t_new");
    check(
        read("/in", "id long!").writeTo("/any").to(stage).build(),
        new DatasetChange(Kind.CREATE, "Create", stage, null, false, false));
    check(
        read(stage, "id long", SideDoors.NONE)
            .writeTo("/any")
            .to(table("t"))
            .as(Operation.ALTER)
            .mode(null)
            .build(),
        new DatasetChange(Kind.RENAME, "Rename", table("t"), stage, false, false));

    Dataset output = drafted();

    assertThat(output.option(DatasetOption.STAGED_AT)).containsExactly("db.t_new");
    assertThat(output.fields().get(0).nullable()).isFalse();
  }

  @Test
  void aCsvOutputIsHeldToItsLayout() {
    DatasetRef files =
        new DatasetRef(
            PlanBuilder.files("/out", "csv").addresses(),
            "csv",
            null,
            Map.of(CsvOption.DELIMITER, "\t", CsvOption.HEADER, "true", CsvOption.QUOTE, "\""));
    check(read("/in", "id long").writeTo("/any").to(files).build());

    assertThat(CsvOption.meanings(drafted().option(DatasetOption.CSV)))
        .isEqualTo(Map.of(CsvOption.DELIMITER, "\t", CsvOption.HEADER, "true"));
  }

  private void check(Write write, DatasetChange... changes) {
    run.check(
        new StatementFacts(
            List.of(new PlannedWrite(write, false, false, any -> List.of())),
            List.of(),
            CaseSensitivity.EXACT,
            List.of(changes),
            Execution.UNKNOWN));
  }

  /** The one output of a draft that has passed its self-check. */
  private Dataset drafted() {
    run.end();
    DryRunSummaryEvent summary = (DryRunSummaryEvent) job.events.get(job.events.size() - 1);
    assertThat(summary.review().selfCheckViolations()).isEmpty();
    List<Dataset> outputs =
        ContractParser.parse(summary.mergedContractYaml(), "draft.yaml").outputs();
    assertThat(outputs).hasSize(1);
    return outputs.get(0);
  }

  private static DatasetRef table(String name) {
    return new DatasetRef(
        List.of(new Address.Table(List.of("main", "db", name))),
        "parquet",
        new CatalogIdentity("hive", "main", null, List.of("db"), name));
  }
}
