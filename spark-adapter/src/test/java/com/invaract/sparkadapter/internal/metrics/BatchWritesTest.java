package com.invaract.sparkadapter.internal.metrics;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.invaract.contract.DatasetType;
import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.WriteEvent;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchWritesTest {
  @RegisterExtension final Job job = new Job();

  @Test
  void describesAWriteOfFiles() throws IOException {
    job.under(out(ORDERS, "type: DATA_ASSET"), "extensions: {owner: sales}");

    job.read("orders").write().partitionBy("country").parquet(job.out());

    WriteEvent write = onlyWrite();
    assertThat(write.contract()).isEqualTo("test@1.0.0");
    assertThat(write.metadata()).isEqualTo(Map.of("owner", "sales"));
    assertThat(write.location()).isEqualTo("file:" + job.out());
    assertThat(write.format()).isEqualTo("parquet");
    assertThat(write.saveMode()).isEqualTo(SaveMode.ERROR);
    assertThat(write.datasetType()).isEqualTo(DatasetType.DATA_ASSET);
    assertThat(write.partitionColumns()).containsExactly("country");
    assertThat(write.schema()).hasSize(4).startsWith(new WriteEvent.Column("id", "long", true));
    assertThat(write.durationMs()).isPositive();
    assertThat(write.rowCount()).isEqualTo(3);
    assertThat(
            Stream.of(
                write.operation(),
                write.catalog(),
                write.deltaVersion(),
                write.icebergSnapshotId()))
        .containsOnlyNulls();
    Stored.assertCountsFilesUnder(job.out(), List.of(write));
  }

  @ParameterizedTest
  @CsvSource({
    "t, USING parquet, $DB.t, hive, $D/data/db/t",
    "t, STORED AS TEXTFILE, $DB.t, hive, $D/data/db/t",
    "t, USING delta, $DB.t, delta, $D/data/db/t",
    "ice.$DB.t, USING iceberg, ice.$DB.t, iceberg, $ICE/$DB/t/data",
    "h2.PUBLIC.t, '', $JDBC/PUBLIC.t, jdbc,"
  })
  void aTableGetsOneEventAStatementWhateverIsNestedInIt(
      String table, String using, String declared, String technology, String folder)
      throws IOException {
    job.under(output("result", declared, ORDERS));

    job.passes("CREATE TABLE %s %s AS SELECT * FROM src.orders".formatted(table, using));
    job.passes(
        "CREATE TABLE IF NOT EXISTS %s %s AS SELECT * FROM src.orders".formatted(table, using));
    job.passes("INSERT INTO %s SELECT * FROM src.orders WHERE id < 3".formatted(table));
    job.passes("EXPLAIN INSERT INTO %s SELECT * FROM src.orders".formatted(table));

    assertThat(writes())
        .extracting(
            WriteEvent::saveMode,
            WriteEvent::rowCount,
            write -> write.catalog().technology(),
            write -> write.catalog().table())
        .containsExactly(
            tuple(SaveMode.ERROR, 3L, technology, "t"),
            tuple(SaveMode.APPEND, 2L, technology, "t"));
    if (folder != null) {
      Stored.assertCountsFilesUnder(job.fill(folder), writes());
    }
  }

  @Test
  void jdbcByUrlIsCountedAndKeepsItsPasswordOut() {
    job.under(output("result", "$JDBC-own/t", ORDERS));

    job.read("orders")
        .repartition(2)
        .write()
        .format("jdbc")
        .option("url", job.fill("$JDBC-own;DB_CLOSE_DELAY=-1;USER=etl;PASSWORD=hunter2"))
        .option("dbtable", "t")
        .save();

    assertThat(onlyWrite().rowCount()).isEqualTo(3);
    assertThat(onlyWrite().format()).isEqualTo("jdbc");
    assertThat(onlyWrite().toJson()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"USING csv", "STORED AS TEXTFILE"})
  void aDirectoryIsCountedBehindAShuffle(String using) {
    job.under(out("id long"));

    job.passes(
        "INSERT OVERWRITE DIRECTORY '$OUT' " + using + " SELECT DISTINCT id FROM src.orders");

    assertThat(onlyWrite().rowCount()).isEqualTo(3);
  }

  @Test
  void findsAWriteOfWhichSparkChecksOnlyACopy() {
    job.under(out("id long"), output("table", "ice.$DB.t", "id long"));
    Dataset<Row> withCte =
        job.spark()
            .sql("WITH o AS (SELECT id FROM src.orders) SELECT * FROM o UNION ALL SELECT * FROM o");

    withCte.write().parquet(job.out());
    withCte.write().format("iceberg").saveAsTable(job.fill("ice.$DB.t"));
    withCte.write().insertInto(job.fill("ice.$DB.t"));

    assertThat(writes()).extracting(WriteEvent::rowCount).containsExactly(6L, 6L, 6L);
  }

  @Test
  void aMultiInsertGivesOneEventADatasetAlsoWhenALaterInsertFails() {
    job.given(
            "CREATE TABLE a (id long, p int) USING parquet PARTITIONED BY (p); CREATE TABLE b (id long) USING parquet")
        .under(output("a", "$DB.a", "id long"), output("b", "$DB.b", "id long"));
    String inserts =
        "FROM src.orders INSERT INTO a PARTITION (p = 1) SELECT id INSERT INTO b SELECT %s WHERE id = 1 INSERT INTO a PARTITION (p = 2) SELECT id";

    job.passes(inserts.formatted("id"));
    assertThatThrownBy(
            () -> job.passes(inserts.formatted("CAST(raise_error('broken') AS long) id")))
        .hasStackTraceContaining("broken");

    assertThat(writes())
        .extracting(write -> write.catalog().table(), WriteEvent::rowCount)
        .containsExactly(tuple("b", 1L), tuple("a", 6L), tuple("a", 3L));
  }

  @Test
  void whatStoresNoRowsGivesNone() {
    job.given("CREATE TABLE t (id long) USING parquet")
        .given(spark -> spark.range(1).write().parquet(job.out()))
        .under(out("id long"), output("table", "$DB.t", "id long"));
    Dataset<Row> orders = job.read("orders");

    job.rejects(
        spark -> orders.drop("id").write().mode("append").parquet(job.out()),
        ViolationType.MISSING_OUTPUT_FIELD);
    assertThatThrownBy(() -> orders.write().parquet(job.out()))
        .hasMessageContaining("already exists");
    orders.repartition(2).write().mode("ignore").parquet(job.out());
    orders.write().format("noop").mode("append").save();
    job.passes(
        "SELECT count(*) FROM t; TRUNCATE TABLE t; ALTER TABLE t ADD COLUMNS (n int); DROP TABLE t");

    assertThat(writes()).isEmpty();
  }

  @Test
  void anEmptyAWarnedAndAScratchWriteAreWritesToo() {
    job.under(out("id long")).set("onViolation", "warn").set("scratch", "$D/data/tmp");

    job.read("orders").limit(0).write().parquet(job.out());
    job.read("orders").write().json(job.fill("$D/data/undeclared"));
    job.read("customers").write().parquet(job.fill("$D/data/tmp/customers"));

    assertThat(writes()).extracting(WriteEvent::rowCount).containsExactly(0L, 3L, 2L);
  }

  private List<WriteEvent> writes() {
    return job.events(WriteEvent.class);
  }

  private WriteEvent onlyWrite() {
    assertThat(writes()).hasSize(1);
    return writes().get(0);
  }
}
