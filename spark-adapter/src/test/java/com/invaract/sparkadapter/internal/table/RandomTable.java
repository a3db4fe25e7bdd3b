package com.invaract.sparkadapter.internal.table;

import static java.util.stream.Collectors.joining;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import io.delta.tables.DeltaTable;
import io.delta.tables.DeltaTableBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.SparkSession;

/** A table with random columns. Its old rows meet every constraint that a contract may draw. */
record RandomTable(
    Technology technology, List<Column> columns, boolean hasRows, boolean takesAnySchema) {
  enum Kind {
    PLAIN,
    PARTITION,
    DEFAULT,
    GENERATED,
    IDENTITY
  }

  /** {@code sql} is the default, or the expression of a generated column. */
  record Column(String name, String type, Kind kind, String sql) {
    static Column plain(String name, String type) {
      return new Column(name, type, Kind.PLAIN, "");
    }

    boolean isComputed() {
      return kind == Kind.GENERATED || kind == Kind.IDENTITY;
    }
  }

  static final String STRUCT = "struct<a:string,b:string>";

  static RandomTable of(Technology technology, Random random) {
    boolean computes = technology == Technology.DELTA || technology == Technology.JDBC;
    List<Column> columns = new ArrayList<>();
    String number = pick(random, "int", "int", "bigint", "double", "decimal(10,2)");
    columns.add(Column.plain("id", "bigint"));
    columns.add(Column.plain("n", number));
    columns.add(Column.plain("s", "string"));
    if (technology != Technology.JDBC && random.nextInt(3) == 0) {
      columns.add(Column.plain("info", STRUCT));
    }
    if ((computes || technology == Technology.FILES) && random.nextBoolean()) {
      columns.add(new Column("tier", "string", Kind.DEFAULT, pick(random, "'ab'", "'too long'")));
    }
    if (computes && random.nextBoolean()) {
      columns.add(new Column("net", "double", Kind.GENERATED, "CAST(`n` - 3 AS DOUBLE)"));
    }
    if (computes && random.nextInt(3) == 0) {
      columns.add(new Column("seq", "bigint", Kind.IDENTITY, ""));
    }
    if (technology != Technology.JDBC && random.nextBoolean()) {
      columns.add(new Column("p", "string", Kind.PARTITION, ""));
    }
    return new RandomTable(
        technology,
        columns,
        random.nextInt(4) > 0,
        technology == Technology.ICEBERG && random.nextBoolean());
  }

  @SafeVarargs
  static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }

  String name() {
    return technology.table("t");
  }

  boolean isPartitioned() {
    return columns.stream().anyMatch(column -> column.kind() == Kind.PARTITION);
  }

  void create(Job job) {
    // The first use of a session keeps the H2 database open.
    job.plain();
    switch (technology) {
      case DELTA -> job.given(spark -> createDelta(spark, job));
      case JDBC ->
          job.jdbc(
              ("CREATE TABLE JDBC_T (" + definitions() + ")")
                  .replace('`', '"')
                  .replace("string", "VARCHAR"));
      default ->
          job.given(
              "CREATE TABLE %s (%s) USING %s %s %s"
                  .formatted(
                      name(),
                      definitions(),
                      technology.provider(),
                      isPartitioned() ? "PARTITIONED BY (p)" : "",
                      takesAnySchema
                          ? "TBLPROPERTIES ('write.spark.accept-any-schema' = 'true')"
                          : ""));
    }
    if (hasRows) {
      List<Column> given = columns.stream().filter(column -> !column.isComputed()).toList();
      String names = given.stream().map(column -> "`" + column.name() + "`").collect(joining(", "));
      String values = given.stream().map(RandomTable::oldValue).collect(joining(", "));
      if (technology == Technology.JDBC) {
        job.jdbc(
            "INSERT INTO JDBC_T (%s) SELECT %s FROM (VALUES 1, 7) v(id)"
                .formatted(names.replace('`', '"'), values));
      } else {
        job.given(
            "INSERT INTO %s (%s) SELECT /*+ COALESCE(1) */ %s FROM VALUES 1L, 7L v(id)"
                .formatted(name(), names, values));
      }
    }
  }

  private static String oldValue(Column column) {
    return switch (column.type()) {
      case "string" -> "'ab'";
      case STRUCT -> "named_struct('a', 'ab', 'b', 'ab')";
      default -> column.name().equals("id") ? "id" : "CAST(5 AS " + column.type() + ")";
    };
  }

  private String definitions() {
    return columns.stream()
        .map(
            column ->
                "`"
                    + column.name()
                    + "` "
                    + column.type()
                    + switch (column.kind()) {
                      case DEFAULT -> " DEFAULT " + column.sql();
                      case GENERATED -> " GENERATED ALWAYS AS (" + column.sql() + ")";
                      case IDENTITY -> " GENERATED ALWAYS AS IDENTITY";
                      case PLAIN, PARTITION -> "";
                    })
        .collect(joining(", "));
  }

  private void createDelta(SparkSession spark, Job job) {
    DeltaTableBuilder table =
        DeltaTable.create(spark)
            .tableName(job.fill(name()))
            .property("delta.feature.allowColumnDefaults", "supported");
    for (Column column : columns) {
      var builder = DeltaTable.columnBuilder(spark, column.name()).dataType(column.type());
      table.addColumn(
          switch (column.kind()) {
            case DEFAULT ->
                builder
                    .build()
                    .withCurrentDefaultValue(column.sql())
                    .withExistenceDefaultValue(column.sql());
            case GENERATED -> builder.generatedAlwaysAs(column.sql()).build();
            case IDENTITY -> builder.generatedAlwaysAsIdentity().build();
            case PLAIN, PARTITION -> builder.build();
          });
    }
    (isPartitioned() ? table.partitionedBy("p") : table).execute();
  }
}
