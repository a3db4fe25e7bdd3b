package com.invaract.sparkadapter.internal.guard;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.WriteEvent;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.internal.SessionState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard works from the verdict that the statement already has. */
class OneVerdictTest {
  private static final String POSITIVE =
      ORDERS.replace("double", "double {constraints: [{type: range, gte: 0}]}");

  @RegisterExtension final Job job = new Job().interpreted().with("runtimeDataQuality");

  @Test
  void aWriteThatWasAnalyzedElsewhereIsRefused() throws ParseException {
    job.given(Technology.FILES.create("t")).under(output("t", "$DB.files_t", ORDERS));
    SessionState plain = job.plain().sessionState();
    LogicalPlan parsed = plain.sqlParser().parsePlan("INSERT INTO files_t TABLE src.orders");
    LogicalPlan insert = plain.executePlan(parsed, CommandExecutionMode.SKIP()).analyzed();

    job.rejects(
        spark ->
            spark
                .sessionState()
                .executePlan(insert, CommandExecutionMode.ALL())
                .assertCommandExecuted(),
        UNVERIFIABLE_WRITE);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WITH s AS (%s) MERGE INTO $T t USING s ON t.id = s.id WHEN MATCHED THEN UPDATE SET *",
        "MERGE INTO $T t USING (%s) s ON t.id = s.id + 9 WHEN NOT MATCHED THEN INSERT *",
        "INSERT INTO $T WITH s AS (%s) TABLE s"
      })
  void aStatementThatSparkRewritesOrCopiesIsJudgedOnceAndGuarded(String statement) {
    String table = Technology.ICEBERG.table("t");
    job.given(Technology.ICEBERG.create("t")).under(output("t", table, POSITIVE));
    String sql = statement.replace("$T", table);

    job.passes("EXPLAIN " + sql.formatted("TABLE src.orders"));
    job.passes(sql.formatted("SELECT * FROM src.orders WHERE id < 3"));
    assertThat(job.events(ContractValidationEvent.class)).hasSize(1);
    assertThat(job.events(WriteEvent.class)).hasSize(1);

    assertThat(Job.rejection(catchThrowable(() -> job.passes(sql.formatted("TABLE src.orders")))))
        .hasMessageContaining(RUNTIME_DATA_QUALITY_VIOLATION.name());
  }
}
