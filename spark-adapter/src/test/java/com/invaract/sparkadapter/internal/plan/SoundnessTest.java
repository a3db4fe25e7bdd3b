package com.invaract.sparkadapter.internal.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.plan.RandomSql.Kind;
import com.invaract.sparkadapter.testing.TestSpark;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.lineage.ValueOrigin;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;

/** No row that Spark computes breaks a guarantee, or depends on a column outside its lineage. */
class SoundnessTest {
  private static final long SEED = Long.getLong("soundness.seed", 1);
  private static final int PLANS = Integer.getInteger("soundness.plans", 12);

  /** Steps from a query with the fixture's columns to another; @ stands for the first. */
  private static final List<String> STEPS =
      List.of(
          "SELECT {computed} FROM (@) WHERE {filter}",
          "SELECT {computed} FROM (@)",
          "SELECT {sides} FROM (@) p {join} JOIN (SELECT * FROM t WHERE {filter}) q ON p.{key} {equals} q.{key}",
          "SELECT * FROM (@) p {semi} JOIN (SELECT * FROM t WHERE {filter}) q ON p.{key} {equals} q.{key}",
          "SELECT * FROM (@) {set} SELECT * FROM t WHERE {filter}",
          "SELECT {aggregated} FROM (SELECT *, {key} k FROM (@) WHERE {filter}) {grouping}",
          "SELECT {windowed} FROM (SELECT * FROM (@) WHERE {filter}) WINDOW w AS (ORDER BY {key} {frame})",
          "SELECT * FROM (@) p WHERE {key} {in} (SELECT {key} FROM t WHERE {filter})",
          "SELECT {exploded} FROM (@) LATERAL VIEW {outer} explode(filter(array(I, 1), v -> v > Y)) AS made");

  private final Random random = new Random(SEED);
  private final RandomSql sql = new RandomSql(random);

  @Test
  void ofExpressions() {
    Oracle oracle = new Soundness(SEED).expressions(1500);
    assertThat(oracle.wrong).isEmpty();
    assertThat(oracle.columnsWithGuarantee).isGreaterThan(300);
  }

  @Test
  void ofWhatSparkSaysOfItsFunctions() {
    Oracle oracle = new Soundness(SEED).functions(24);
    assertThat(oracle.wrong).isEmpty();
    assertThat(oracle.columnsWithGuarantee).isGreaterThan(100);
  }

  @Test
  void ofPlansAndTheirLineage() {
    SparkSession spark = TestSpark.session().newSession();
    spark.conf().set("spark.sql.ansi.enabled", false);
    spark.conf().set("spark.sql.adaptive.enabled", false);
    spark.conf().set("spark.sql.leafNodeDefaultParallelism", 1);
    Dataset<Row> table = spark.sql(sql.table(40));
    List<Row> rows = table.collectAsList();
    StructType schema = table.schema().asNullable();
    Oracle oracle = new Oracle();
    int changed = 0;
    for (int i = 0; i < PLANS; i++) {
      String query = step(STEPS.get(i % STEPS.size()), step(sql.pick(STEPS), "SELECT * FROM t"));
      spark.createDataFrame(rows, schema).createOrReplaceTempView("t");
      WritePlan logic = Checked.logic(spark.sql(query).queryExecution().analyzed());
      List<List<Object>> values = columns(spark.sql(query));
      oracle.judge(logic, values, column -> schema.fieldNames()[column] + " in " + query);

      int column = random.nextInt(values.size());
      Set<String> lineage = lineage(logic, column);
      changed += schema.size() - lineage.size();
      spark.createDataFrame(shuffled(rows, lineage), schema).createOrReplaceTempView("t");
      assertThat(columns(spark.sql(query)).get(column))
          .as("%s, with lineage %s, in %s", schema.fieldNames()[column], lineage, query)
          .containsExactlyInAnyOrderElementsOf(values.get(column));
    }
    assertThat(oracle.wrong).isEmpty();
    assertThat(oracle.guaranteed).isPositive();
    assertThat(changed).isGreaterThan(PLANS);
  }

  private static Set<String> lineage(WritePlan logic, int column) {
    return Stream.concat(
            Lineage.of(new Slot(logic.rows(), column)).stream(),
            Lineage.steering(logic.inOrder()).stream())
        .map(origin -> ((ValueOrigin.Stored) origin).column())
        .collect(Collectors.toSet());
  }

  /** The rows, with the values of every other column moved about. */
  private List<Row> shuffled(List<Row> rows, Set<String> kept) {
    return rows.stream()
        .map(
            row ->
                Stream.of(Kind.values())
                    .map(
                        kind ->
                            (kept.contains(kind.name()) ? row : sql.pick(rows))
                                .<Object>getAs(kind.name()))
                    .toArray())
        .map(RowFactory::create)
        .toList();
  }

  private static List<List<Object>> columns(Dataset<Row> result) {
    InternalRow[] rows = result.queryExecution().executedPlan().executeCollect();
    List<List<Object>> columns = new ArrayList<>();
    for (StructField field : result.schema().fields()) {
      int index = columns.size();
      columns.add(
          Stream.of(rows)
              .map(row -> row.isNullAt(index) ? null : row.get(index, field.dataType()))
              .toList());
    }
    return columns;
  }

  private String step(String form, String input) {
    Kind key = sql.kind();
    return Pattern.compile("\\{(\\w+)}")
        .matcher(form)
        .replaceAll(hole -> fill(hole.group(1), key))
        .replace("@", input);
  }

  private String fill(String hole, Kind key) {
    return switch (hole) {
      case "key" -> key.name();
      case "filter" -> sql.filter();
      case "join" -> any("INNER", "LEFT", "RIGHT", "FULL");
      case "semi" -> any("SEMI", "ANTI");
      case "equals" -> any("=", "=", "<=>");
      case "set" -> any("UNION ALL", "UNION", "INTERSECT", "EXCEPT");
      case "in" -> any("IN", "NOT IN");
      case "outer" -> any("", "OUTER");
      case "grouping" -> any("", "GROUP BY k", "GROUP BY k", "GROUP BY ROLLUP (k)");
      case "frame" ->
          any(
              "",
              "ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING",
              "ROWS BETWEEN 1 FOLLOWING AND 2 FOLLOWING");
      default ->
          Stream.of(Kind.values())
              .map(
                  kind ->
                      "CAST("
                          + column(hole, kind).replace("#", kind.name())
                          + " AS "
                          + kind.type
                          + ") "
                          + kind)
              .collect(joining(", "));
    };
  }

  private String column(String form, Kind kind) {
    String aggregate =
        kind.isNumber()
            ? any("min(#)", "max(#)", "sum(#)", "avg(#)", "count(#)")
            : any("min(#)", "max(#)");
    return switch (form) {
      case "computed" -> sql.expression(kind, random.nextInt(2));
      case "sides" -> any("p.#", "q.#", "coalesce(q.#, p.#)");
      case "aggregated" -> aggregate + any("", "", " FILTER (WHERE B)");
      case "windowed" ->
          any("#", aggregate + " OVER w", "lag(#, 1, " + sql.literal(kind) + ") OVER (ORDER BY I)");
      default -> kind == Kind.I ? "made" : "#";
    };
  }

  private String any(String... choices) {
    return sql.pick(List.of(choices));
  }
}
