package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.statement.FilterBounds;
import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OverwriteScopeTest {
  private static final String SCOPE = "overwriteScope: [Country]";
  private static final String GERMANY = "SELECT * FROM src.orders WHERE id = 1";

  @RegisterExtension final Job job = new Job().interpreted();

  @TestFactory
  Stream<DynamicTest> aFilterBoundsTheSameColumnsResolvedOrNot() {
    return Cases.of(
        """
        dt = '2026-01-01'                                  | dt
        '2026-01-01' <=> dt AND id IN (1, 2)               | dt id
        dt >= date_sub(current_date, 7)                    | dt
        dt BETWEEN '2026-01-01' AND '2026-01-02'           | dt
        NOT (dt < '2026-01-01' OR id <> 1)                 | dt id
        (dt = '2026-01-01' AND id = 1) OR dt IS NULL       | dt
        year(dt) = 2026                                    | dt
        to_date(dt) = '2026-01-01'                         | dt
        date_trunc('month', dt) = '2026-01-01'             | dt
        dt LIKE '2026-01%'                                 | dt
        dt LIKE '%'                                        |
        dt IS NOT NULL                                     |
        dt = dt                                            |
        dt <> '2026-01-01'                                 |
        dt NOT IN ('2026-01-01')                           |
        dt NOT BETWEEN '2026-01-01' AND '2026-01-02'       |
        dt = '2026-01-01' OR true                          |
        dt = '2026-01-01' OR id = 1                        |
        dt < '2026-01-01' OR '2026-01-01' <= dt            |
        length(dt) > 0                                     |
        id IN (1, id)                                      |
        year(dt) > id                                      |
        """,
        row -> {
          Filter resolved =
              (Filter)
                  job.plain().table("src.visits").where(row.get(0)).queryExecution().analyzed();
          assertThat(String.join(" ", FilterBounds.of(row.get(0), job.plain()).columns()))
              .isEqualTo(row.get(1));
          assertThat(String.join(" ", FilterBounds.of(resolved.condition()).columns()))
              .isEqualTo(row.get(1));
        });
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE", "DELTA", "ICEBERG"})
  void onlyABoundedStatementReplacesRows(Technology technology) {
    String table = technology.table("t");
    job.set("spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict")
        .given(technology.create("t"))
        .under(output("t", table, ORDERS, SCOPE));
    job.rejects("DROP TABLE " + table, OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    if (technology != Technology.HIVE) {
      job.rejects("INSERT OVERWRITE " + table + " " + GERMANY, OUTPUT_OVERWRITE_SCOPE_MISMATCH);
      job.spark().conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
    }
    job.passes("INSERT OVERWRITE " + table + " " + GERMANY);
    job.spark().conf().set("spark.sql.sources.partitionOverwriteMode", "static");
    job.passes("INSERT OVERWRITE " + table + " PARTITION (country = 'DE') VALUES (9, 9, 9)");
    if (technology == Technology.DELTA || technology == Technology.ICEBERG) {
      job.rejects(
          "REPLACE TABLE " + table + " " + technology.clauses() + " AS " + GERMANY,
          OUTPUT_OVERWRITE_SCOPE_MISMATCH);
      job.rejects(
          "INSERT INTO " + table + " REPLACE WHERE country IS NOT NULL " + GERMANY,
          OUTPUT_OVERWRITE_SCOPE_MISMATCH);
      job.rejects(
          spark -> spark.sql(GERMANY).writeTo(job.fill(table)).overwrite(lit(true)),
          OUTPUT_OVERWRITE_SCOPE_MISMATCH);
      job.passes(
          spark ->
              spark.sql(GERMANY).writeTo(job.fill(table)).overwrite(col("country").equalTo("DE")));
    } else {
      job.rejects("TRUNCATE TABLE " + table, OUTPUT_OVERWRITE_SCOPE_MISMATCH);
      job.passes(
          "ALTER TABLE "
              + table
              + " DROP PARTITION (country = 'DE'); INSERT INTO "
              + table
              + " "
              + GERMANY);
    }
    assertThat(job.rows("SELECT id FROM " + table))
        .map(row -> row.getLong(0))
        .containsExactlyInAnyOrder(1L, 2L, 3L);
  }

  @Test
  void replaceWhereMustBoundTheColumn() {
    Technology.assumeInstalled("delta");
    job.given(
            spark ->
                spark
                    .table("src.orders")
                    .write()
                    .format("delta")
                    .partitionBy("country")
                    .save(job.out()))
        .under(out(ORDERS, SCOPE));
    Supplier<DataFrameWriter<Row>> reload =
        () -> job.spark().sql(GERMANY).write().format("delta").mode("overwrite");
    job.rejects(spark -> reload.get().save(job.out()), OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    assertThat(
            job.rejects(
                spark -> reload.get().option("replaceWhere", "id < 4711").save(job.out()),
                OUTPUT_OVERWRITE_SCOPE_MISMATCH))
        .hasMessageContaining("for every value of Country")
        .hasMessageNotContaining("< 4711");
    job.passes(spark -> reload.get().option("replaceWhere", "country = 'DE'").save(job.out()));
    assertThat(job.rows("SELECT count(*) FROM delta.`$OUT`")).hasToString("[[3]]");
  }

  @Test
  void aDirectoryBelowAPatternFixesItsColumn() {
    job.under(output("daily", "$OUT/{date}", ORDERS, SCOPE));
    String day = job.out() + "/2026/12/25";
    job.passes(
        spark ->
            spark
                .sql(GERMANY)
                .drop("country")
                .write()
                .mode("overwrite")
                .parquet(day + "/country=DE"));
    job.rejects(
        spark -> spark.sql(GERMANY).write().mode("overwrite").partitionBy("country").parquet(day),
        OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    job.end().set("scratch", "$OUT/2026/12");
    job.rejects(
        spark -> spark.sql(GERMANY).write().mode("overwrite").parquet(job.out() + "/2026/12"),
        OUTPUT_OVERWRITE_SCOPE_MISMATCH);
  }

  @Test
  void aTransformBoundsItsColumnUnlessItIsABucket() {
    job.given(
        "CREATE TABLE ice.$DB.t (id long, dt date) USING iceberg PARTITIONED BY (months(dt), bucket(2, id))");
    Job.Code reload =
        spark -> spark.table("src.visits").writeTo(job.fill("ice.$DB.t")).overwritePartitions();
    job.under(output("t", "ice.$DB.t", "id long, dt date", "overwriteScope: id"))
        .rejects(reload, OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    job.under(output("t", "ice.$DB.t", "id long, dt date", "overwriteScope: dt")).passes(reload);
  }

  @Test
  void aWidePatternLeavesScratchAndAnOutputsOwnFilesAlone() {
    job.under(
            input("all", "$D/data/**/*.parquet", ORDERS, "optional: true"),
            output("day", "$D/data/*", ORDERS))
        .set("scratch", "$D/data/_tmp");
    for (int run = 0; run < 2; run++) {
      job.passes(spark -> spark.sql(GERMANY).write().mode("overwrite").parquet(job.out()));
      job.passes(spark -> spark.range(1).write().mode("overwrite").json(job.fill("$D/data/_tmp")));
    }
    assertThat(job.rows("SELECT id FROM parquet.`$OUT`")).hasSize(1);
  }

  @Test
  void clearingADirectoryReachesTheTablesOfAPattern() {
    job.given("CREATE TABLE snap_20261225 USING parquet LOCATION '$D/data/all/one' AS " + GERMANY)
        .under(output("snap", "$DB.snap_{date}", ORDERS, SCOPE))
        .set("scratch", "$D/data/a*");
    job.rejects(
        spark -> spark.sql(GERMANY).write().mode("overwrite").parquet(job.fill("$D/data/all")),
        OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    job.passes(
        spark -> spark.sql(GERMANY).write().mode("overwrite").parquet(job.fill("$D/data/another")));
  }
}
