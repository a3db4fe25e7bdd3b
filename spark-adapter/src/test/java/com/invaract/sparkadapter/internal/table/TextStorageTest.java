package com.invaract.sparkadapter.internal.table;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.DATA_QUALITY_VIOLATION;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.RUNTIME_DATA_QUALITY_VIOLATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.DataQuality;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.Violation;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Strings are judged as files store them. */
class TextStorageTest {
  private static final String SOMETIMES_EMPTY = "substr(country, CAST(id AS int) + 1)";

  @RegisterExtension final Job job = new Job().interpreted();

  @ParameterizedTest
  @EnumSource(names = {"FILES", "HIVE", "DELTA"})
  void anEmptyPartitionValueIsNull(Technology technology) {
    String table = technology.table("t");
    String contract = output("t", table, "country string!");
    String insert =
        "INSERT INTO "
            + table
            + " SELECT id, %s FROM src.orders WHERE country IS NOT NULL AND id IS NOT NULL";
    job.given("CREATE TABLE " + table + " (id long, country string) " + technology.clauses());

    job.under(contract)
        .rejects(insert.formatted("if(id = 1, '', country)"), OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.under(contract).with("staticDataQuality").passes(insert.formatted("country"));
    assertThat(job.lastResult().dataQuality())
        .extracting(DataQuality::verdict)
        .containsExactly(Verdict.NOT_GUARANTEED);
    job.passes(insert.formatted("concat('x', country)"));
    assertThat(job.lastResult().dataQuality())
        .extracting(DataQuality::verdict)
        .containsExactly(Verdict.GUARANTEED);

    job.under(contract).with("runtimeDataQuality");
    stopsARow(job.sql(insert.formatted(SOMETIMES_EMPTY)));
    if (technology == Technology.DELTA) {
      stopsARow(job.sql("UPDATE " + table + " SET country = " + SOMETIMES_EMPTY));
    }
    assertThat(job.rows("SELECT count(country), count(*) FROM " + table))
        .singleElement()
        .hasToString("[4,4]");
  }

  @Test
  void anEmptyPartitionValueIsNullInAVarcharColumnToo() {
    job.given(
        "CREATE TABLE t (id long, country varchar(5)) USING parquet PARTITIONED BY (country)");
    String insert = "INSERT INTO t SELECT id, coalesce(country, '%s') FROM src.orders";

    job.under(output("t", "$DB.t", "country string!"))
        .rejects(insert.formatted(""), OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.rejects("INSERT INTO t VALUES (1, '')", OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.passes(insert.formatted("none"));
    assertThat(job.rows("SELECT count(country), count(*) FROM t")).hasToString("[[3,3]]");
  }

  @Test
  void icebergKeepsAnEmptyPartitionValue() {
    job.under(output("t", "ice.$DB.t", "country string!"))
        .passes(
            "CREATE TABLE ice.$DB.t USING iceberg PARTITIONED BY (country) AS SELECT 1 id, '' country");

    assertThat(job.rows("SELECT * FROM ice.$DB.t WHERE country = ''")).hasSize(1);
  }

  @Test
  void scratchDataIsKnownAsItWasStoredAndKeepsItsFingerprint() {
    job.set("scratch", "$D/scratch")
        .with("staticDataQuality", "computeFingerprint")
        .under(out("country string!"));
    String query = "SELECT id, country FROM src.orders WHERE country IS NOT NULL";
    job.passes(spark -> spark.sql(query).write().csv(job.out()));
    var direct = job.lastResult().fingerprints().outputs().get("country");

    job.passes(
        spark -> spark.sql(query).write().partitionBy("country").parquet(job.fill("$D/scratch/a")));
    job.passes(
        spark ->
            spark
                .read()
                .parquet(job.fill("$D/scratch/a"))
                .write()
                .mode("overwrite")
                .parquet(job.out()));

    assertThat(job.lastResult().dataQuality())
        .extracting(DataQuality::verdict)
        .containsExactly(Verdict.NOT_GUARANTEED);
    assertThat(job.lastResult().fingerprints().outputs().get("country")).isEqualTo(direct);
  }

  @ParameterizedTest
  @CsvSource({
    "true, true, ab",
    "false, true, ' ab'",
    "true, false, 'ab  '",
    "false, false, ' ab  '"
  })
  void csvIsTrimmed(boolean leading, boolean trailing, String stored) {
    Function<String, Job.Code> write =
        value ->
            spark ->
                spark
                    .sql("SELECT " + value + " code FROM src.orders WHERE id = 1")
                    .write()
                    .mode("overwrite")
                    .option("ignoreLeadingWhiteSpace", leading)
                    .option("ignoreTrailingWhiteSpace", trailing)
                    .csv(job.out());
    job.with("staticDataQuality", "runtimeDataQuality")
        .under(out("code string {constraints: [{type: length, exact: " + stored.length() + "}]}"));

    job.rejects(write.apply("' abc  '"), DATA_QUALITY_VIOLATION);
    stopsARow(write.apply("repeat(' abc  ', CAST(id AS int))"));
    job.passes(write.apply("repeat(' ab  ', CAST(id AS int))"));
    job.passes(write.apply("' ab  '"));

    assertThat(job.lastResult().dataQuality())
        .extracting(DataQuality::verdict)
        .containsExactly(Verdict.GUARANTEED);
    assertThat(job.rows("SELECT * FROM text.`$OUT`"))
        .extracting(row -> row.getString(0))
        .containsExactly(stored);
  }

  private void stopsARow(Job.Code write) {
    assertThat(Job.rejection(catchThrowable(() -> job.passes(write))).result().violations())
        .extracting(Violation::type)
        .containsExactly(RUNTIME_DATA_QUALITY_VIOLATION);
  }
}
