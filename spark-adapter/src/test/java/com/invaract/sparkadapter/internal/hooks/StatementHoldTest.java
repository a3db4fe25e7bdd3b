package com.invaract.sparkadapter.internal.hooks;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.SinceSpark;
import com.invaract.sparkadapter.testing.Technology;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Row changes are judged as they were written, whenever this Spark rewrites them. */
@Tag("core")
class StatementHoldTest {
  private final Technology technology =
      Technology.ICEBERG.isInstalled() ? Technology.ICEBERG : Technology.OTHER;
  private final String table = technology.table("t");

  @RegisterExtension final Job job = new Job().interpreted();

  @TestFactory
  Stream<DynamicTest> rulesSeeTheClauses() {
    job.given(technology.create("t"))
        .under(
            output("t", table, ORDERS),
            "rules: [{type: merge_condition, columns: [id]}, {type: allowed_update_columns, columns: [amount]}]");
    return Cases.of(
        """
        RULE_MERGE_CONDITION_VIOLATION | MERGE INTO %s t USING src.orders s ON t.amount = s.amount WHEN NOT MATCHED THEN INSERT *
        passes | MERGE INTO %s t USING src.orders s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *
        passes | WITH s AS (SELECT * FROM src.orders) MERGE INTO %s t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = 1
        RULE_DISALLOWED_UPDATE_COLUMN | UPDATE %s SET id = 9
        passes | UPDATE %s SET amount = 2 WHERE id = 1
        """,
        row -> Cases.expect(job, row.get(0), row.get(1).formatted(table)));
  }

  @Test
  void sparksOwnErrorStillNamesTheMistake() {
    job.given(technology.create("t")).under(output("t", table, ORDERS));

    assertThatThrownBy(() -> job.spark().sql(job.fill("UPDATE " + table + " SET amount = nope")))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("`nope` cannot be resolved");
  }

  @Test
  @SinceSpark("4.1")
  void sparkAltersNoTableAheadOfTheCheck() {
    String merge =
        "MERGE WITH SCHEMA EVOLUTION INTO "
            + table
            + " t USING (SELECT %s FROM src.orders) s ON t.id = s.id WHEN MATCHED THEN UPDATE SET *";
    job.given(technology.create("t")).under(output("t", table, ORDERS));

    assertThat(job.rejects(merge.formatted("*, 1 extra"), UNVERIFIABLE_WRITE))
        .hasMessageContaining("ALTER TABLE");
    assertThat(job.plain().table(job.fill(table)).columns()).doesNotContain("extra");
    job.passes(merge.formatted("*"));
  }
}
