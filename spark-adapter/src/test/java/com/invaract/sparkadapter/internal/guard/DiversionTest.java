package com.invaract.sparkadapter.internal.guard;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.WriteEvent;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each row ends in the output or in its quarantine. */
class DiversionTest {
  private static final String POSITIVE =
      ORDERS.replace("double", "double {constraints: [{type: range, gte: 0}]}") + "!";
  private static final String BESIDE = "quarantine: {location: '$OUT-bad', format: parquet%s}";

  @RegisterExtension final Job job = new Job().interpreted().with("runtimeDataQuality");

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OTHER")
  void badRowsAreAppendedToATable(Technology technology) {
    String table = technology.table("t");
    job.given(technology.create("t"))
        .under(output("t", table, POSITIVE, "quarantine: {location: $DB.bad}"));
    String select = " SELECT id + 10, customer_id, amount, country FROM src.orders";
    job.passes("INSERT INTO " + table + select).passes("EXPLAIN INSERT INTO " + table + select);

    assertThat(job.rows("SELECT id FROM " + table + " WHERE id > 10 ORDER BY id"))
        .hasToString("[[11], [12]]");
    assertThat(job.rows("SELECT id, array_join(_violations, '; ') FROM bad"))
        .hasToString("[[13,amount range(gte=0); country notNull]]");
    assertThat(job.events(ContractValidationEvent.class)).hasSize(1);
    assertThat(job.events(WriteEvent.class))
        .extracting(write -> write.rowCount() + " and " + write.quarantinedRowCount())
        .containsExactly("2 and 1");
  }

  @Test
  void aTableThatExistsTakesTheRowsByName() {
    job.given(
            "CREATE TABLE bad (_violations string, country string, amount double, customer_id long, id long) USING orc")
        .under(out(POSITIVE, "quarantine: {location: $DB.bad}"))
        .passes(write("append", "true"));

    assertThat(job.rows("SELECT * FROM bad"))
        .hasToString("[[amount range(gte=0); country notNull,null,-1.0,20,3]]");
  }

  @Test
  void aDatabaseTakesTheRowsBesideItsOwnTable() {
    job.under(output("s", "$JDBC/s", POSITIVE, "quarantine: {location: '$JDBC/bad'}"))
        .passes(spark -> job.read("orders").write().jdbc(job.fill("$JDBC"), "s", new Properties()));
    assertThat(job.jdbc("SELECT * FROM s")).containsExactlyInAnyOrder("1", "2");
    assertThat(job.jdbc("SELECT * FROM bad")).containsExactly("3");
  }

  @Test
  void aQuarantineInTheOutputsOwnStorageIsRefused() {
    job.given("CREATE TABLE t USING parquet LOCATION '$OUT' AS SELECT * FROM src.orders");
    job.under(output("t", "$DB.t", POSITIVE, "quarantine: {location: '$OUT/bad'}"));
    assertThat(job.rejects("INSERT INTO t SELECT * FROM src.orders", UNVERIFIABLE_WRITE))
        .hasMessageContaining("overlaps");
    job.under(out(POSITIVE, "quarantine: {location: $DB.t}"));
    assertThat(job.rejects(write("append", "true"), UNVERIFIABLE_WRITE))
        .hasMessageContaining("overlaps");
  }

  @Test
  void nothingIsDivertedFromAWriteThatIsRejected() {
    job.under(out(POSITIVE, BESIDE.formatted(", max: 30%")));
    assertThat(job.rejects(write("append", "true"), RUNTIME_DATA_QUALITY_VIOLATION))
        .hasMessageContainingAll("1 of 3 rows", "max is 30%", "country notNull in 1 row");

    job.under(out(POSITIVE, BESIDE.formatted(""), "checks: [{type: rowCount, gte: 3}]"));
    assertThat(job.rejects(write("append", "true"), RUNTIME_DATA_QUALITY_VIOLATION))
        .hasMessageContaining("has 2 rows");
    assertThat(job.rejects(write("append", "id = 3"), RUNTIME_DATA_QUALITY_VIOLATION))
        .hasMessageContaining("no row is left");
  }

  @Test
  void aWriteThatFailsAfterItsQuarantineSaysSo() {
    job.given(spark -> spark.range(1).write().parquet(job.out()))
        .under(out(POSITIVE, BESIDE.formatted("")));

    assertThatThrownBy(() -> job.passes(write("error", "true")))
        .hasMessageContainingAll("quarantine had committed", "got 1 row")
        .hasStackTraceContaining("already exists");
    assertThat(job.rows("SELECT id FROM parquet.`$OUT-bad`")).hasToString("[[3]]");
  }

  @Test
  void nothingIsDivertedUnderWarn() {
    job.set("onViolation", "warn")
        .under(out(POSITIVE, BESIDE.formatted("")))
        .passes(write("append", "true"));

    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(3);
    assertThat(Path.of(job.out() + "-bad")).doesNotExist();
  }

  @Test
  void anUpdateThatWouldHaveToDivertIsRefused() {
    job.given(Technology.DELTA.create("t"))
        .under(output("t", "$DB.delta_t", POSITIVE, BESIDE.formatted("")));

    job.rejects("UPDATE delta_t SET amount = amount - 1", UNVERIFIABLE_WRITE);
  }

  private Job.Code write(String mode, String condition) {
    return spark -> job.read("orders").where(condition).write().mode(mode).parquet(job.out());
  }
}
