package com.invaract.sparkadapter.internal.guard;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractValidationEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A write that changes something ahead of its first row, and one that will write nothing. */
class AtomicityTest {
  private static final String POSITIVE =
      ORDERS.replace("double", "double {constraints: [{type: range, gte: 0}]}");
  private static final String COMMITTER = "mapreduce.fileoutputcommitter.algorithm.version";

  @RegisterExtension final Job job = new Job().interpreted().with("runtimeDataQuality");

  @Test
  void aBadRowAddsNoColumnToIceberg() {
    job.given(
            "CREATE TABLE ice.$DB.t ("
                + ORDERS
                + ") USING iceberg TBLPROPERTIES ('write.spark.accept-any-schema' = 'true')")
        .under(output("t", "ice.$DB.t", POSITIVE));

    job.rejects(merging("true"), RUNTIME_DATA_QUALITY_VIOLATION);
    job.passes(merging("amount > 0")).given("REFRESH TABLE ice.$DB.t");
    assertThat(job.rows("SELECT x FROM ice.$DB.t")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "hive"})
  void aBadRowLeavesTheFilesUnderANewTable(String format) {
    job.given(spark -> spark.table("src.orders").write().parquet(job.out())).under(out(POSITIVE));

    job.rejects(
        spark ->
            job.read("orders")
                .write()
                .format(format)
                .mode("append")
                .option("path", job.out())
                .saveAsTable("t"),
        RUNTIME_DATA_QUALITY_VIOLATION);
  }

  @Test
  void jdbcInIgnoreModeIsCheckedOnlyWhereItWillWrite() {
    job.under(output("s", "$JDBC/s", POSITIVE));
    Job.Code write =
        spark ->
            job.read("orders")
                .write()
                .mode("ignore")
                .jdbc(job.fill("$JDBC"), "s", new Properties());

    job.rejects(write, RUNTIME_DATA_QUALITY_VIOLATION);
    job.given(
        spark ->
            spark
                .table("src.orders")
                .limit(1)
                .write()
                .jdbc(job.fill("$JDBC"), "s", new Properties()));
    job.passes(write);
    assertThat(job.jdbc("SELECT * FROM s")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"HIVE", "JDBC"})
  void aCreationThatFindsItsTablePasses(Technology technology) {
    job.under(output("t", technology.table("t"), POSITIVE));
    job.rejects(technology.create("t"), RUNTIME_DATA_QUALITY_VIOLATION);

    Set<String> before = job.given(technology.create("t")).state();
    assertThat(job.passes(technology.create("t")).state()).isEqualTo(before);
  }

  @Test
  void anInsertThatFindsItsPartitionPasses() {
    job.given(Technology.FILES.create("t")).under(output("t", "$DB.files_t", POSITIVE));
    String insert =
        "INSERT OVERWRITE files_t PARTITION (country = '%s') IF NOT EXISTS SELECT id, customer_id, amount FROM src.orders";

    job.passes(insert.formatted("DE"));
    job.rejects(insert.formatted("IT"), RUNTIME_DATA_QUALITY_VIOLATION);
    assertThat(job.rows("SELECT * FROM files_t")).hasSize(3);
  }

  @Test
  void anEmptyDirectoryThatWasThereStays() throws Exception {
    Path directory = Files.createDirectories(Path.of(job.out()));
    job.under(out(POSITIVE));

    job.passes(
        spark -> job.read("orders").write().option(COMMITTER, "2").mode("ignore").save(job.out()));
    job.rejects(
        spark -> job.read("orders").write().option(COMMITTER, "2").save(job.out()),
        RUNTIME_DATA_QUALITY_VIOLATION);

    assertThat(job.events(ContractValidationEvent.class)).hasSize(3);
    assertThat(directory).isEmptyDirectory();
  }

  private Job.Code merging(String condition) {
    return spark ->
        job.read("orders")
            .where(condition)
            .withColumn("x", lit(1))
            .writeTo(job.fill("ice.$DB.t"))
            .option("mergeSchema", "true")
            .append();
  }
}
