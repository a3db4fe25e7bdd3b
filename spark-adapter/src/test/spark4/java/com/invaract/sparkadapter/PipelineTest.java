package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Pipeline;
import com.invaract.sparkadapter.testing.SinceSpark;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.Violation;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("core")
@SinceSpark("4.1")
class PipelineTest {
  @RegisterExtension
  final Job job = new Job().interpreted().set("spark.sql.pipelines.maxFlowRetryAttempts", "0");

  @Test
  void aRejectedRefreshLeavesTheRowsAndColumnsOfEachView() {
    String first = "CREATE MATERIALIZED VIEW a AS SELECT id, %s FROM src.orders WHERE id < %d;";
    String second = "CREATE MATERIALIZED VIEW b AS SELECT id FROM a";
    job.set("spark.sql.pipelines.maxFlowRetryAttempts", "1")
        .set("spark.sql.pipelines.execution.watchdog.minRetryTime", "1")
        .under(
            output("a", "$DB.a", "id long, amount double", "saveMode: overwrite"),
            output("b", "$DB.b", "id long", "saveMode: overwrite"))
        .passes(refresh(first.formatted("amount", 3) + second));

    job.rejects(refresh(first.formatted("country", 4) + second), MISSING_OUTPUT_FIELD);
    assertThat(ids("(SELECT * FROM a WHERE amount > 0)")).containsExactly(1L, 2L);
    assertThat(ids("b")).containsExactly(1L, 2L);

    job.passes(refresh(first.formatted("amount, country", 2) + second));
    assertThat(ids("(SELECT * FROM a WHERE country = 'DE')")).containsExactly(1L);
    assertThat(ids("b")).containsExactly(1L);
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "ICEBERG"})
  void aBadRowLeavesTheOldRowsAndAGoodRefreshReplacesEveryPartition(Technology technology) {
    String table = job.fill(technology.table("v"));
    String view =
        "CREATE MATERIALIZED VIEW "
            + table
            + " "
            + technology.clauses()
            + " AS SELECT * FROM src.orders WHERE ";
    job.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
        .with("runtimeDataQuality")
        .under(output("v", table, "amount double {constraints: [{type: range, gte: 0}]}"))
        .passes(refresh(view + "id < 3"));

    assertThat(
            Job.rejection(catchThrowable(() -> job.passes(refresh(view + "id > 1"))))
                .result()
                .violations())
        .extracting(Violation::type)
        .containsExactly(RUNTIME_DATA_QUALITY_VIOLATION);
    assertThat(ids(table)).containsExactly(1L, 2L);

    job.passes(refresh(view + "id = 2"));
    assertThat(ids(table)).containsExactly(2L);
  }

  @Test
  void aTableThatMayNotBeOverwrittenStopsThePipelineBeforeItLosesAColumn() {
    String table = job.fill(Technology.ICEBERG.table("t"));
    job.given("CREATE TABLE " + table + " USING iceberg AS SELECT * FROM src.orders");
    Job.Code narrow =
        refresh("CREATE MATERIALIZED VIEW " + table + " AS SELECT id FROM src.orders");
    job.under(output("t", table, "id long", "saveMode: append"))
        .rejects(narrow, OUTPUT_SAVE_MODE_MISMATCH);
    job.under(output("t", table, "id long", "overwriteScope: [id]"))
        .rejects(narrow, OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    job.under(output("other", "$DB.other", "id long")).rejects(narrow, UNVERIFIABLE_WRITE);
  }

  @Test
  void aFullRefreshOfAStreamingTableWritesEachRowOnce() {
    String stream = "CREATE STREAMING TABLE s AS SELECT id FROM STREAM src.orders";
    job.under(output("s", "$DB.s", "id long"))
        .passes(refresh("CREATE MATERIALIZED VIEW s AS SELECT 7L id"));

    // The table has the rows of a batch at first, and those of a stream next.
    for (int run = 0; run < 2; run++) {
      job.passes(Pipeline.refresh(job, stream, true));
      assertThat(ids("s")).containsExactly(1L, 2L, 3L);
    }
  }

  private Job.Code refresh(String sql) {
    return Pipeline.refresh(job, sql, false);
  }

  private List<Long> ids(String table) {
    return job.rows("SELECT id FROM " + table + " ORDER BY id").stream()
        .map(row -> row.getLong(0))
        .toList();
  }
}
