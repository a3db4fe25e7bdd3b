package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.RULE_LOSSY_CAST_VIOLATION;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.Violation;
import java.util.List;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code forbid_lossy_cast} and {@code mayOmit}, which judge what a write adds to a job's rows. */
class InsertedValuesTest {
  private static final String RULE = "rules: [{type: forbid_lossy_cast}]";
  private static final String MERGE = "MERGE INTO %s t USING src.orders s ON t.id = s.id ";

  @RegisterExtension final Job job = new Job().interpreted();

  @ParameterizedTest
  @EnumSource(names = "OTHER", mode = EnumSource.Mode.EXCLUDE)
  void anInsertMayNotDropDigits(Technology technology) {
    String table = create(technology, "id long, amount int");
    job.under(output("t", technology.address("t"), "id long, amount int"), RULE);
    assertThat(lossyColumns(job.sql("INSERT INTO " + table + " SELECT id, amount FROM src.orders")))
        .containsExactly("amount");
    lossyColumns(job.sql("INSERT INTO " + table + " VALUES (1, 1.5)"));
    lossyColumns(
        spark -> {
          var writer = spark.table("src.orders").select("id", "amount").write().mode("append");
          if (technology == Technology.JDBC) {
            writer.format("jdbc").options(technology.options(job, "t")).save();
          } else if (technology == Technology.DELTA) {
            writer.insertInto(job.fill(table));
          } else {
            writer.format(technology.provider()).saveAsTable(job.fill(table));
          }
        });
    job.passes("INSERT INTO " + table + " VALUES (1, 2.0)");
    job.passes(
        spark ->
            spark
                .table("src.orders")
                .where("id = 2")
                .select(col("id").cast("int"), col("amount").cast("int"))
                .write()
                .insertInto(job.fill(table)));
    assertThat(job.rows("SELECT amount FROM " + table))
        .map(row -> row.getInt(0))
        .containsExactlyInAnyOrder(2, 7);
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "DELTA", "ICEBERG"})
  void aNestedValueMayNotLoseDigitsOrTime(Technology technology) {
    String table =
        create(
            technology,
            "s struct<n: int, ok: long>, days array<date>, m map<string, float>, same array<long>");
    job.under(output("t", table, "s struct, days array, m map"), RULE);
    String select =
        " SELECT named_struct('n', id, 'ok', int(id)) s, array(now()) days, map('k', amount) m, array(id) same FROM src.orders";
    assertThat(lossyColumns(job.sql("INSERT INTO " + table + select)))
        .containsExactlyInAnyOrder("s.n", "days", "m");
  }

  @ParameterizedTest
  @EnumSource(names = {"DELTA", "ICEBERG"})
  void aMergeOrUpdateMayNotDropDigits(Technology technology) {
    String table = create(technology, "id long, n int, price decimal(5,2), box struct<n: int>");
    String merge = MERGE.formatted(table);
    job.under(output("t", table, "id long, n int"), RULE);
    lossyColumns(job.sql(merge + "WHEN MATCHED THEN UPDATE SET n = s.amount"));
    lossyColumns(
        job.sql(merge + "WHEN NOT MATCHED THEN INSERT (id, n) VALUES (s.id, float(s.amount))"));
    lossyColumns(job.sql("UPDATE " + table + " SET price = price * 1.19"));
    assertThat(lossyColumns(job.sql("UPDATE " + table + " SET box.n = id")))
        .containsExactly("box.n");
    job.passes(
        merge
            + "WHEN NOT MATCHED THEN INSERT (id, n, price, box) VALUES (s.id, int(s.amount), 0, named_struct('n', CAST(s.id AS int)))");
    assertThat(job.rows("SELECT sum(n) FROM " + table)).hasToString("[[11]]");
  }

  @ParameterizedTest
  @EnumSource(names = {"FILES", "DELTA", "ICEBERG"})
  void onlyTheListedFieldsMayBeOmitted(Technology technology) {
    String table = create(technology, "id long, amount double, closed date, note string");
    job.under(
        output("t", table, "id long, amount double, closed date, note string?", "mayOmit: CLOSED"));
    String insert =
        technology == Technology.FILES
            ? "INSERT INTO " + job.fill(table) + " (%1$s) SELECT %2$s FROM src.orders s"
            : MERGE.formatted(job.fill(table))
                + "WHEN NOT MATCHED THEN INSERT (%1$s) VALUES (%2$s)";
    assertThat(job.rejects(insert.formatted("id", "s.id"), MISSING_OUTPUT_FIELD))
        .hasMessageContaining("'amount' of output 't' to null, and mayOmit doesn't list it");
    job.passes(insert.formatted("id, amount", "s.id, s.amount"));
    assertThat(job.rows("SELECT * FROM " + table + " WHERE closed IS NULL")).hasSize(3);
  }

  private String create(Technology technology, String columns) {
    String table = technology.table("t");
    job.given(
        "CREATE TABLE %s (%s) %s"
            .formatted(
                table,
                columns,
                technology == Technology.JDBC ? "" : "USING " + technology.provider()));
    return table;
  }

  private List<String> lossyColumns(Job.Code code) {
    return job.rejects(code, RULE_LOSSY_CAST_VIOLATION).result().violations().stream()
        .map(Violation::column)
        .toList();
  }
}
