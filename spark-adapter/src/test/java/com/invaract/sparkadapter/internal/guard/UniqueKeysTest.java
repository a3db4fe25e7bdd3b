package com.invaract.sparkadapter.internal.guard;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.DataQuality;
import com.invaract.verification.notification.WriteEvent;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code unique} on every kind of target, with the rows that a write leaves in place. */
class UniqueKeysTest {
  private static final String UNIQUE = "checks: [{type: unique, columns: [id]}]";

  @RegisterExtension final Job job = new Job().interpreted().with("runtimeDataQuality");

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "OTHER")
  void anAppendIsComparedWithTheOldRows(Technology technology) {
    String table = technology.table("t");
    job.given(technology.create("t")).under(output("t", table, ORDERS, UNIQUE));

    assertThat(rejects("INSERT INTO " + table + rows("4 DE", "4 FR", "1 IT", "5 IT")))
        .contains("2 rows", "unique(id)", "(1), (4).");
    job.passes("INSERT INTO " + table + rows("4 DE", "NULL DE", "NULL DE"));
    assertThat(ids(table)).containsExactly(null, null, 1L, 2L, 3L, 4L);
    assertThat(job.events(WriteEvent.class)).extracting(WriteEvent::rowCount).containsExactly(3L);
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE", "DELTA", "ICEBERG"})
  void anOverwriteIsComparedWithThePartitionsThatStay(Technology technology) {
    String table = technology.table("t");
    job.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
        .given(technology.create("t"))
        .under(output("t", table, ORDERS, UNIQUE));
    String overwrite = "INSERT OVERWRITE " + table;
    String fixed = overwrite + " PARTITION (country = 'DE') SELECT id, 1, 1 FROM range(%s)";

    rejects(overwrite + rows("2 DE"));
    job.passes(overwrite + rows("2 DE", "1 FR"));
    job.spark().conf().set("spark.sql.sources.partitionOverwriteMode", "static");
    rejects(fixed.formatted("1, 3"));
    job.passes(fixed.formatted("2, 3"));
    assertThat(ids(table)).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aPartitionOfIcebergMayBeATransform() {
    job.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
        .given(
            "CREATE TABLE ice.$DB.t USING iceberg PARTITIONED BY (truncate(1, country)) AS SELECT * FROM src.orders")
        .under(output("t", "ice.$DB.t", ORDERS, UNIQUE));

    rejects("INSERT OVERWRITE ice.$DB.t" + rows("2 DK"));
    job.passes("INSERT OVERWRITE ice.$DB.t" + rows("1 DK"));
    assertThat(ids("ice.$DB.t")).containsExactly(1L, 2L, 3L);
  }

  @Test
  void replaceWhereLeavesTheOtherRows() {
    Technology.assumeInstalled("delta");
    job.under(out(ORDERS, UNIQUE));
    Function<String, Job.Code> replace =
        row ->
            spark ->
                spark
                    .sql(rows(row))
                    .write()
                    .format("delta")
                    .mode("overwrite")
                    .option("replaceWhere", "country = 'DE'")
                    .save(job.out());
    job.passes(spark -> job.read("orders").write().format("delta").mode("append").save(job.out()));

    job.rejects(replace.apply("3 DE"), RUNTIME_DATA_QUALITY_VIOLATION);
    job.passes(replace.apply("1 DE"));
    assertThat(ids("delta.`$OUT`")).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aPartitionDirectoryIsComparedWithItsSiblings() {
    job.under(out("id long", UNIQUE));
    job.passes(toDirectory("a", 0)).passes(toDirectory("a", 0)).passes(toDirectory("b", 1));

    job.rejects(toDirectory("b", 0), RUNTIME_DATA_QUALITY_VIOLATION);
    assertThat(ids("parquet.`$OUT`")).containsExactly(0L, 1L);
  }

  @Test
  void anInsertIsComparedWithAnEarlierOneOfItsStatement() {
    job.given(Technology.FILES.create("t")).under(output("t", "$DB.files_t", ORDERS, UNIQUE));
    String insert = " INSERT INTO files_t SELECT id + 10, 1, 1, 'IT'";

    assertThat(Job.rejection(catchThrowable(() -> job.passes("FROM range(1)" + insert + insert))))
        .hasMessageContaining("(10)");
    assertThat(ids("files_t")).containsExactly(1L, 2L, 3L, 10L);
  }

  @Test
  void aDatabaseIsReachedByItsUrl() {
    job.under(output("s", "$JDBC/s", ORDERS, UNIQUE));
    Job.Code append =
        spark ->
            job.read("orders")
                .write()
                .mode("append")
                .jdbc(job.fill("$JDBC"), "s", new Properties());

    job.passes(append).rejects(append, RUNTIME_DATA_QUALITY_VIOLATION);
    assertThat(job.jdbc("SELECT * FROM s")).hasSize(3);
  }

  @Test
  void keysAreComparedAsTheyAreStoredAndSensitiveOnesAreNotShown() {
    job.under(
        out("email string {sensitivityTags: [pii]}", "checks: [{type: unique, columns: [email]}]"));

    assertThat(
            job.rejects(
                spark ->
                    spark
                        .sql("SELECT * FROM VALUES ('ada@x'), (' ada@x ') t(email)")
                        .write()
                        .csv(job.out()),
                RUNTIME_DATA_QUALITY_VIOLATION))
        .hasMessageContaining("not shown")
        .hasMessageNotContaining("ada@");
  }

  @ParameterizedTest
  @EnumSource(names = {"DELTA", "ICEBERG"})
  void aMergeOrUpdateIsCheckedOnTheKeysThatItAssigns(Technology technology) {
    String table = technology.table("t");
    job.given(technology.create("t") + "; INSERT INTO " + table + rows("3 IT"))
        .under(output("t", table, ORDERS, UNIQUE));
    String merge = "WITH s AS (%s) MERGE INTO " + table + " t USING s ON t.country = s.country ";

    rejects(merge.formatted(rows("1 ES")) + "WHEN NOT MATCHED THEN INSERT *");
    rejects("UPDATE " + table + " SET id = 2 WHERE id = 1");
    job.passes("UPDATE " + table + " SET id = 3 - id WHERE id < 3")
        .passes(
            merge.formatted(rows("9 FR", "1 ES"))
                + "WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT *");
    assertThat(ids(table)).containsExactly(1L, 2L, 3L, 3L);
    job.passes("UPDATE " + table + " SET amount = 0 WHERE id = 0");
    assertThat(job.lastResult().dataQuality()).noneMatch(DataQuality::guarded).hasSize(1);
  }

  @Test
  void aWriteThatDeltaSkipsIsNotJudged() {
    Technology.assumeInstalled("delta");
    job.under(out(ORDERS, UNIQUE));
    Function<Integer, Job.Code> batch =
        version ->
            spark ->
                job.read("orders")
                    .write()
                    .format("delta")
                    .mode("append")
                    .option("txnAppId", "loader")
                    .option("txnVersion", version)
                    .save(job.out());
    job.passes(batch.apply(1)).passes(batch.apply(1));
    job.rejects(batch.apply(2), RUNTIME_DATA_QUALITY_VIOLATION);
    job.passes(
        spark ->
            spark.sql(rows("1 DE", "1 FR")).write().format("delta").mode("ignore").save(job.out()));
    assertThat(ids("delta.`$OUT`")).containsExactly(1L, 2L, 3L);
  }

  @Test
  void aLineBreakInOldCsvRowsMakesNoKey() {
    job.under(out("id string, note string", UNIQUE));
    Function<String, Job.Code> append =
        id ->
            spark ->
                spark
                    .sql("SELECT '" + id + "' id, 'a\\n2,b' note")
                    .write()
                    .mode("append")
                    .csv(job.out());
    job.passes(append.apply("1")).passes(append.apply("2"));
    job.rejects(append.apply("2"), RUNTIME_DATA_QUALITY_VIOLATION);
  }

  @Test
  void toleratedDuplicatesDoNotStopASmallerWrite() {
    job.under(out(ORDERS, "checks: [{type: unique, columns: [id], tolerance: 40%}]"));
    Function<String, Job.Code> append =
        query -> spark -> spark.sql(query).write().mode("append").parquet(job.out());
    job.passes(append.apply(rows("1 DE", "1 DE", "2 DE"))).passes(append.apply(rows("3 DE")));
    job.rejects(append.apply(rows("2 DE", "3 DE")), RUNTIME_DATA_QUALITY_VIOLATION);
  }

  @Test
  void hashesFindOneRepeatAmongMany() {
    SparkSession spark = job.plain();
    for (int modulus : new int[] {20_000, 19_999}) {
      RDD<InternalRow> hashes =
          spark
              .sql("SELECT xxhash64(id % " + modulus + ") FROM range(0, 20000, 1, 2)")
              .queryExecution()
              .toRdd();
      assertThat(KeyHashes.areDistinct(hashes, 1_000_000)).isEqualTo(modulus == 20_000);
    }
  }

  /** A query for orders, each given as its id and its country. */
  private static String rows(String... orders) {
    return " SELECT bigint(id) id, 10L customer_id, 1D amount, country FROM VALUES "
        + String.join(
            ", ", Stream.of(orders).map(order -> "(" + order.replace(" ", ", '") + "')").toList())
        + " v(id, country)";
  }

  private Job.Code toDirectory(String day, int id) {
    return spark ->
        spark
            .sql("SELECT id % 9 id FROM range(" + id + ", " + (id + 1) + ")")
            .write()
            .mode("overwrite")
            .parquet(job.out() + "/day=" + day);
  }

  private String rejects(String statement) {
    return job.rejects(statement, RUNTIME_DATA_QUALITY_VIOLATION).getMessage();
  }

  private List<Object> ids(String table) {
    return job.rows("SELECT id FROM " + table + " ORDER BY id").stream()
        .map(row -> row.get(0))
        .toList();
  }
}
