package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Quarantine;
import com.invaract.contract.spi.url.JdbcLocation;
import com.invaract.contract.spi.url.JdbcUrl;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.Locations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.ArrayExcept;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/** Appends diverted rows to an output's quarantine. */
record QuarantineWriter(Quarantine quarantine, Options jobWriter, CheckQueries queries) {
  /** The JDBC options that describe the output's table, and not the way to its database. */
  private static final Set<String> TABLE_OPTIONS =
      Set.of("dbtable", "createtablecolumntypes", "createtableoptions", "tablecomment");

  /** The checks that a row breaks, as an array of their names. It is null for a good row. */
  static Expression violations(List<RowCheck> checks) {
    List<Expression> holds = new ArrayList<>();
    List<Expression> names = new ArrayList<>();
    Expression none = CatalystExpressions.text(null);
    for (RowCheck check : checks) {
      Expression met = new IsNull(check.breach());
      holds.add(met);
      names.add(new If(met, none, CatalystExpressions.text(check.name())));
    }
    Expression broken =
        new ArrayExcept(
            new CreateArray(Scala.seq(names)), new CreateArray(Scala.seq(List.of(none))));
    return new If(CatalystExpressions.all(holds), Literal.create(null, broken.dataType()), broken);
  }

  /**
   * Commits the rows as a part of {@code command}, which has passed, so that they get no verdict.
   * Outside its execution, they count in none of its metrics either.
   */
  void append(LogicalPlan rows, List<RowChecks.Value> columns, LogicalPlan command) {
    SparkContext context = queries.session().sparkContext();
    Map<String, String> execution = new HashMap<>();
    for (String key :
        List.of(SQLExecution.EXECUTION_ID_KEY(), SQLExecution.EXECUTION_ROOT_ID_KEY())) {
      execution.put(key, context.getLocalProperty(key));
      context.setLocalProperty(key, null);
    }
    try {
      SqlExecutions.duringAnalysis(command, () -> save(frame(rows, columns)));
    } finally {
      execution.forEach(context::setLocalProperty);
    }
  }

  private org.apache.spark.sql.Dataset<Row> frame(LogicalPlan rows, List<RowChecks.Value> columns) {
    StructType schema = CatalystExpressions.schema(columns);
    RDD<InternalRow> values = queries.planned(CatalystExpressions.project(columns, rows)).toRdd();
    return queries
        .session()
        .createDataFrame(values.toJavaRDD().mapPartitions(new ToRows(schema)), schema);
  }

  private boolean save(org.apache.spark.sql.Dataset<Row> rows) {
    SparkSession session = queries.session();
    if (Locations.parse(quarantine.location()) instanceof Location.Jdbc) {
      withText(rows).write().mode("append").format("jdbc").options(jdbcOptions()).save();
      return true;
    }
    String table = QuarantinePlace.table(quarantine);
    if (table != null && session.catalog().tableExists(table)) {
      insert(rows, table, session.table(table).schema());
      return true;
    }
    DataFrameWriter<Row> writer =
        ("csv".equalsIgnoreCase(quarantine.format()) ? withText(rows) : rows)
            .write()
            .mode("append");
    if (quarantine.format() != null) {
      writer.format(quarantine.format());
    }
    if (table == null) {
      writer.save(quarantine.location());
    } else {
      writer.saveAsTable(table);
    }
    return true;
  }

  /** A contract holds no credentials. The job's own serve if it writes to the same database. */
  private Map<String, String> jdbcOptions() {
    JdbcLocation table = JdbcLocation.parse(quarantine.location());
    String url = table.url().toString();
    Map<String, String> options = new HashMap<>(Map.of("url", url, "dbtable", table.table()));
    if (jobWriter
        .get("url")
        .filter(JdbcUrl::isJdbc)
        .filter(own -> JdbcUrl.parse(own).toString().equals(url))
        .isPresent()) {
      jobWriter
          .asMap()
          .forEach(
              (key, value) -> {
                if (!TABLE_OPTIONS.contains(key.toLowerCase(Locale.ROOT))) {
                  options.put(key.equalsIgnoreCase("url") ? "url" : key, value);
                }
              });
    }
    return options;
  }

  /** An insert goes by position, and takes a table of any format. */
  private static void insert(
      org.apache.spark.sql.Dataset<Row> rows, String table, StructType schema) {
    if (schema.size() != rows.schema().size()) {
      throw new IllegalStateException(
          "the quarantine's table doesn't have the same columns as the rows that go to it");
    }
    boolean takesText =
        Stream.of(schema.fields())
            .anyMatch(
                column ->
                    column.name().equalsIgnoreCase(Quarantine.VIOLATIONS_COLUMN)
                        && column.dataType() instanceof StringType);
    (takesText ? withText(rows) : rows)
        .selectExpr(
            Stream.of(schema.fieldNames())
                .map(name -> TargetReader.quoted(List.of(name)))
                .toArray(String[]::new))
        .write()
        .insertInto(table);
  }

  /** For a target that has no arrays. */
  private static org.apache.spark.sql.Dataset<Row> withText(
      org.apache.spark.sql.Dataset<Row> rows) {
    String column = Quarantine.VIOLATIONS_COLUMN;
    return rows.withColumn(
        column, org.apache.spark.sql.functions.concat_ws("; ", rows.col(column)));
  }

  private record ToRows(StructType schema) implements FlatMapFunction<Iterator<InternalRow>, Row> {
    @Override
    public Iterator<Row> call(Iterator<InternalRow> rows) {
      Function1<Object, Object> toRow = CatalystTypeConverters.createToScalaConverter(schema);
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return rows.hasNext();
        }

        @Override
        public Row next() {
          return (Row) toRow.apply(rows.next());
        }
      };
    }
  }
}
