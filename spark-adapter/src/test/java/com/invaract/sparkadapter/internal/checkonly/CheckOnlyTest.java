package com.invaract.sparkadapter.internal.checkonly;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assumptions.assumeThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.WriteEvent;
import java.nio.file.Path;
import java.util.Set;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CheckOnlyTest {
  @RegisterExtension final Job job = new Job().interpreted().with("checkOnly");

  @Test
  void nothingIsCreatedDroppedOrAlteredEvenUnderWarn() {
    job.set("onViolation", "warn")
        .given(
            Technology.FILES.create("t")
                + "; "
                + Technology.DELTA.create("t")
                + "; "
                + Technology.ICEBERG.create("t"))
        .under(out(ORDERS));
    Set<String> before = job.state();
    job.passes(spark -> job.read("customers").write().mode("overwrite").saveAsTable("files_t"));
    job.passes(
        """
    TRUNCATE TABLE files_t; ALTER TABLE files_t SET TBLPROPERTIES (a='b'); DROP TABLE files_t; OPTIMIZE delta_t; VACUUM delta_t;
    ALTER TABLE ice.$DB.iceberg_t DROP COLUMN amount; CALL ice.system.rewrite_manifests('$DB.iceberg_t'); CREATE VIEW v AS SELECT 1;
    DROP DATABASE $DB CASCADE""");

    assertThat(job.state()).isEqualTo(before);
    assertThat(job.rows("SHOW TBLPROPERTIES files_t")).isEmpty();
    assertThat(job.events(WriteEvent.class)).isEmpty();
  }

  @Test
  @Tag("core")
  void laterStatementsAreJudgedOnTheTablesThatEarlierOnesWouldMake() {
    job.strict().set("scratch", "$DB.st*").under(in("orders"), output("t", "$DB.t", "id long"));
    Set<String> before = job.state();
    job.passes(
        "CREATE TABLE t (id long) USING parquet; CREATE TABLE step USING parquet AS SELECT id FROM src.orders; INSERT INTO t SELECT * FROM step");

    job.rejects("INSERT INTO t SELECT id FROM step JOIN src.visits USING (id)", UNDECLARED_INPUT);
    assertThat(job.state()).isEqualTo(before);
  }

  @Test
  void sessionCommandsStillRunAndAReadSeesTheOldRows() {
    job.given(Technology.FILES.create("t")).under(output("t", "$DB.files_t", ORDERS));
    job.passes(
        "SET n = 1; CREATE TEMP VIEW o AS SELECT * FROM src.orders WHERE id = ${n}; INSERT OVERWRITE files_t SELECT * FROM o");

    assertThat(job.spark().table("o").count()).isEqualTo(1);
    assertThat(job.spark().table("files_t").count()).isEqualTo(3);
  }

  @Test
  @Tag("core")
  void aStreamKeepsItsOffsetsAndItsBatchesAreJudged() {
    job.under(out(ORDERS));
    String out = job.out();
    // Spark makes the sink's directory before the check, and nothing shows that it is new.
    assertThat(Path.of(out).toFile().mkdirs()).isTrue();
    Set<String> before = job.state();
    job.passes(spark -> arriving(spark).start(job.out()).awaitTermination());
    job.passes(
        spark ->
            arriving(spark)
                .foreachBatch(
                    (VoidFunction2<Dataset<Row>, Long>) (rows, id) -> rows.write().parquet(out))
                .start()
                .awaitTermination());

    assertThat(job.state()).isEqualTo(before);
    assertThat(job.events(ContractValidationEvent.class)).hasSize(2);
    job.under(out("tier string"))
        .rejects(spark -> arriving(spark).start(job.out()), MISSING_OUTPUT_FIELD);
  }

  @Test
  @Tag("core")
  void aCallThatCannotBeSkippedIsStopped() {
    Technology.assumeInstalled("delta");
    job.given("INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT 1 id").under(out(ORDERS));
    Job.rejection(
        catchThrowable(
            () ->
                job.passes(
                    spark ->
                        io.delta.tables.DeltaTable.convertToDelta(
                            spark, job.fill("parquet.`$OUT`")))));

    assertThat(Path.of(job.out(), "_delta_log", "00000000000000000000.json")).doesNotExist();
  }

  @Test
  @Tag("core")
  void aVacuumByDeltasApiIsStopped() {
    assumeThat(job.plain().version()).as("from Delta 4 on, it is a command").startsWith("3.");
    job.given("CREATE TABLE t (id long) USING delta").under(out(ORDERS));

    assertThat(
            Job.rejection(
                catchThrowable(
                    () ->
                        job.passes(
                            spark ->
                                io.delta.tables.DeltaTable.forName(spark, job.fill("$DB.t"))
                                    .vacuum()))))
        .hasMessageContaining("DeltaTable.vacuum");
  }

  private DataStreamWriter<Row> arriving(SparkSession spark) {
    return spark
        .readStream()
        .schema(ORDERS)
        .parquet(job.fill("$IN/orders"))
        .writeStream()
        .trigger(Trigger.AvailableNow())
        .option("checkpointLocation", job.fill("$D/offsets"));
  }
}
