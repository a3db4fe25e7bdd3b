package com.invaract.sparkadapter.internal.plan;

import static org.apache.spark.sql.functions.broadcast;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.from_json;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.transform;
import static org.apache.spark.sql.functions.udaf;
import static org.apache.spark.sql.functions.udf;
import static org.apache.spark.sql.functions.when;

import com.invaract.sparkadapter.internal.Scala;
import java.time.Period;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.api.java.function.CoGroupFunction;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsFunction;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.api.java.function.ReduceFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.KeyValueGroupedDataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.expressions.Window;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;

/** The methods of {@code Column} and {@code Dataset} that SQL has no words for, or other ones. */
final class DatasetCalls {
  static final String TABLE =
      """
      SELECT * FROM VALUES
        (1, 'a', 1.5D, named_struct('x', 1, 'y', named_struct('z', 'p')), array(named_struct('x', 1)), map('k', 1)),
        (2, '', double('NaN'), named_struct('x', NULL, 'y', NULL), array(NULL), map('k', NULL)),
        (2147483647, NULL, NULL, NULL, NULL, NULL),
        (NULL, 'a', -0.0D, named_struct('x', -1, 'y', named_struct('z', NULL)), array(), map())
        AS t(i, s, d, st, arr, m)
      """;
  static final Map<String, Function<Dataset<Row>, Dataset<?>>> ALL = new LinkedHashMap<>();

  private static final Column I = col("i");
  private static final Column S = col("s");
  private static final Column ST = col("st");
  private static final Encoder<String> TEXT = Encoders.STRING();

  static {
    UserDefinedFunction same = udf((UDF1<String, String>) s -> s, DataTypes.StringType);
    Column set = ST.withField("x", lit(7)).withField("n", S).withField("y.z", lit("q"));
    Column dropped = ST.dropFields(Scala.seq(List.of("x"))).withField("y.w", I);
    columns(
        "withField", set, set.getField("x"), set.getField("n"), set.getField("y").getField("z"));
    columns("withField of a new struct", struct(I).withField("n", lit(1)).getField("n"));
    columns("withField in a lambda", transform(col("arr"), one -> one.withField("n", I)));
    columns("dropFields", dropped, dropped.getField("y").getField("w"));
    columns("getItem", col("arr").getItem(0).getField("x").isNull(), col("m").getItem("k"));
    columns("isin", I.isin(1, null), I.isin(), S.isInCollection(List.of("a")), I.between(1, 2));
    columns(
        "operators",
        I.bitwiseXOR(1),
        I.eqNullSafe(1),
        col("d").isNaN(),
        I.mod(2),
        S.substr(I, lit(1)));
    columns("text tests", S.contains("a"), S.startsWith(S), S.endsWith(""), S.ilike("A%"));
    columns("when", when(I.gt(1), S), when(I.isNull(), 0).otherwise(I), lit("today").cast("date"));
    columns("lit", lit(new int[] {1}), lit(new byte[] {1}), lit(null), lit('c'), lit(Period.ZERO));
    columns(
        "over",
        max(I).over(),
        count(S).over(Window.orderBy(I.desc_nulls_first()).rowsBetween(1, 2)));
    columns("from_json", from_json(S, StructType.fromDDL("a int")), S.as("t", Metadata.empty()));
    columns(
        "udf",
        same.apply(S),
        same.asNondeterministic().apply(S),
        same.asNonNullable().apply(lit("a")));
    columns("udaf", udaf(new Longest(), TEXT).apply(S));

    ALL.put("na.drop", t -> t.na().drop());
    ALL.put("na.drop of some", t -> t.na().drop(2, new String[] {"i", "s", "d"}));
    ALL.put("na.fill", t -> t.na().fill(0).na().fill("none"));
    ALL.put(
        "na.replace",
        t -> t.na().replace("s", Map.of("a", "b")).na().replace("d", Map.of(1.5, 2.0)));
    ALL.put("stat.crosstab", t -> t.stat().crosstab("i", "s"));
    ALL.put("stat.freqItems", t -> t.stat().freqItems(new String[] {"s"}));
    ALL.put("stat.sampleBy", t -> t.stat().sampleBy("s", Map.of("a", 1.0), 1));
    ALL.put("describe", t -> t.describe("i", "s"));
    ALL.put("summary", t -> t.select("i").summary("min", "50%"));
    ALL.put("dropDuplicates", t -> t.drop("m").dropDuplicates("s"));
    ALL.put("unionByName", t -> t.unionByName(t.select(set.as("st"), lit(1).as("n")), true));
    ALL.put("randomSplit", t -> t.drop("m").randomSplit(new double[] {9, 1}, 1)[0]);
    ALL.put("sample", t -> t.sample(true, 2.0, 1));
    ALL.put("joinWith", t -> t.as("a").joinWith(t.as("b"), col("a.i").lt(col("b.i")), "full"));
    ALL.put("broadcast", t -> t.join(broadcast(t.select("i")), "i"));
    ALL.put("observe", t -> t.observe("seen", count(I)));
    ALL.put("to", t -> t.to(StructType.fromDDL("st struct<y:struct<z:string>>, i long, n int")));
    ALL.put("colRegex", t -> t.select(t.colRegex("`s.*`")).withMetadata("s", Metadata.empty()));
    ALL.put(
        "withColumns",
        t -> t.withColumns(Map.of("i", lit(1))).withColumnsRenamed(Map.of("i", "j")));
    ALL.put("unpivot", t -> t.unpivot(new Column[] {S}, new Column[] {I, col("d")}, "k", "v"));
    ALL.put("pivot", t -> t.groupBy("i").pivot("s").count());
    ALL.put(
        "repartitionByRange", t -> t.repartitionByRange(2, I).sortWithinPartitions(S).coalesce(1));
    ALL.put(
        "withWatermark", t -> t.withColumn("at", I.cast("timestamp")).withWatermark("at", "1 day"));
    ALL.put("localCheckpoint", t -> t.where(I.gt(1)).localCheckpoint());
    ALL.put("toJSON", t -> t.toJSON());
    ALL.put("filter", t -> t.filter((FilterFunction<Row>) row -> row.isNullAt(0)));
    ALL.put("map", t -> texts(t).map((MapFunction<String, String>) s -> s, TEXT));
    ALL.put(
        "flatMap",
        t ->
            texts(t)
                .flatMap((FlatMapFunction<String, String>) s -> List.of("" + s).iterator(), TEXT));
    ALL.put(
        "mapPartitions",
        t -> texts(t).mapPartitions((MapPartitionsFunction<String, String>) all -> all, TEXT));
    ALL.put("typed select", t -> texts(t).select(new Longest().toColumn()));
    ALL.put("groupByKey.count", t -> groups(t).count());
    ALL.put("groupByKey.agg", t -> groups(t).agg(new Longest().toColumn()));
    ALL.put("reduceGroups", t -> groups(t).reduceGroups((ReduceFunction<String>) (a, b) -> a));
    ALL.put(
        "mapGroups",
        t ->
            groups(t)
                .mapGroups(
                    (MapGroupsFunction<String, String, String>) (key, all) -> all.next(), TEXT));
    ALL.put(
        "cogroup",
        t ->
            groups(t)
                .cogroup(
                    groups(t),
                    (CoGroupFunction<String, String, String, String>) (key, a, b) -> b,
                    TEXT));
  }

  private DatasetCalls() {}

  private static void columns(String name, Column... values) {
    ALL.put(name, table -> table.select(values));
  }

  private static Dataset<String> texts(Dataset<Row> table) {
    return table.select(S).as(TEXT);
  }

  private static KeyValueGroupedDataset<String, String> groups(Dataset<Row> table) {
    return texts(table).groupByKey((MapFunction<String, String>) s -> "" + s, TEXT);
  }

  /** The longest text of a group. */
  public static final class Longest extends Aggregator<String, String, String> {
    private static final long serialVersionUID = 1;

    @Override
    public String zero() {
      return "";
    }

    @Override
    public String reduce(String longest, String next) {
      return next != null && next.length() > longest.length() ? next : longest;
    }

    @Override
    public String merge(String first, String second) {
      return reduce(first, second);
    }

    @Override
    public String finish(String longest) {
      return longest.isEmpty() ? null : longest;
    }

    @Override
    public Encoder<String> bufferEncoder() {
      return Encoders.STRING();
    }

    @Override
    public Encoder<String> outputEncoder() {
      return Encoders.STRING();
    }
  }
}
