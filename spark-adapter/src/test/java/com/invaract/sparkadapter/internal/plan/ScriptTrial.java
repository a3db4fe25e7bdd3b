package com.invaract.sparkadapter.internal.plan;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.types.DataTypes;

/**
 * Makes each query of one script a write, with ANSI mode off and on, as it stands and with its
 * constants in files. The script's views, tables and settings are made without Invaract.
 */
final class ScriptTrial {
  private static final Pattern QUERY =
      Pattern.compile("(?is)[(\\s]*(SELECT|WITH|VALUES|TABLE|FROM)\\b.*");
  private static final Pattern SETTING =
      Pattern.compile("(?is)SET\\s+(TIME\\s+ZONE|spark\\.sql\\.(?!ansi\\.enabled|codegen)).*");
  private static final Pattern SETUP =
      Pattern.compile(
          "(?is)(CREATE\\s+(OR\\s+REPLACE\\s+)?(GLOBAL\\s+)?(TEMP\\w*\\s+)?(VIEW|TABLE|FUNCTION\\b.*\\bRETURN)"
              + "|INSERT|TRUNCATE|DROP\\s+(VIEW|TABLE|TEMPORARY)|DECLARE|SET\\s+VAR\\w*)\\b.*");

  /** These run a program or any Java method, or name a place outside the trial's folder. */
  private static final Pattern REACHES_OUTSIDE =
      Pattern.compile(
          "(?i)\\b(reflect|try_reflect|java_method)\\s*\\(|\\bUSING\\s+['\"]"
              + "|\\b(LOCATION|OPTIONS|DIRECTORY)\\b|\\b(parquet|json|csv|orc|text)\\.`");

  private static final String COUNTERS =
      "SELECT int(id) unique1, int(19 - id) unique2, int(id % 2) two, int(id % 4) four, int(id % 10) ten,"
          + " int(id) twenty, int(id) hundred, int(id) thousand, int(id) twothousand, int(id) fivethous,"
          + " int(id) tenthous, int(2 * id + 1) odd, int(2 * id) even, hex(id) stringu1, bin(id) stringu2,"
          + " chr(65 + id % 4) string4 FROM range(20)";

  /** The scripts expect these tables. The rows are ours. */
  private static final Map<String, String> TABLES =
      Map.of(
          "testdata", "SELECT int(id) key, string(id) value FROM range(1, 21)",
          "arraydata",
              "SELECT * FROM VALUES (array(1, 2), array(array(1))), (NULL, NULL) t(arraycol, nestedarraycol)",
          "mapdata", "SELECT * FROM VALUES (map(1, 'a', 2, NULL)), (NULL) t(mapcol)",
          "aggtest", "SELECT * FROM VALUES (1, 0.5F), (70, -3F), (NULL, NULL) t(a, b)",
          "onek", COUNTERS,
          "tenk1", COUNTERS);

  final SparkSession plain;
  private final SparkSession checked;
  private final TrialWrites writes;
  private final FileColumns files;
  private final Path folder;
  private final Consumer<String> count;
  private final List<ScalarBatch> batches;

  /** {@code count} is told the outcome of each query. */
  ScriptTrial(TrialWrites writes, Path folder, Consumer<String> count) {
    this.writes = writes;
    this.folder = folder;
    this.count = count;
    plain = writes.session(false);
    checked = writes.session(true);
    files = new FileColumns(plain, folder.resolve("files"));
    batches = List.of(new ScalarBatch(this, files), new ScalarBatch(this, files));
  }

  void run(SparkScript script) {
    String database = "trial_" + UUID.randomUUID().toString().replace("-", "");
    plain.sql("CREATE DATABASE " + database + " LOCATION '" + folder.resolve(database) + "'");
    plain.sql("USE " + database);
    plain
        .udf()
        .register(
            "udf",
            (UDF1<Object, String>) x -> x == null ? null : x.toString(),
            DataTypes.StringType);
    TABLES.forEach(
        (name, query) -> {
          Pattern used = Pattern.compile("(?i)\\b" + name + "\\b");
          if (script.statements().stream().anyMatch(statement -> used.matcher(statement).find())) {
            plain.sql("CREATE VIEW " + name + " AS " + query);
          }
        });
    for (String statement : script.statements()) {
      boolean isQuery = QUERY.matcher(statement).matches();
      if (REACHES_OUTSIDE.matcher(statement).find()) {
        count.accept(isQuery ? "queries left out" : "other statements left out");
      } else if (isQuery) {
        query(statement, () -> analyzed(statement));
      } else if (SETTING.matcher(statement).matches()) {
        flush();
        setUp(statement, plain);
        setUp(statement, checked);
      } else if (SETUP.matcher(statement).matches()) {
        setUp(statement, plain);
      }
    }
    flush();
  }

  /** {@code analysis} is called once in each mode. */
  @SuppressWarnings("ReferenceEquality") // A query without inline tables comes back itself.
  void query(String text, Supplier<LogicalPlan> analysis) {
    count.accept("queries");
    LogicalPlan legacy = null;
    for (boolean ansi : List.of(false, true)) {
      setAnsi(ansi);
      LogicalPlan query;
      try {
        query = analysis.get();
      } catch (Exception | AssertionError refused) {
        count.accept("refused by Spark's analyzer");
        continue;
      }
      String description = text + (ansi ? " in ANSI mode" : "");
      if (batches.get(ansi ? 1 : 0).offer(query, description)) {
        continue;
      }
      if (legacy != null && legacy.canonicalized().equals(query.canonicalized())) {
        count.accept("same plan in both modes");
        continue;
      }
      legacy = query;
      writeAlone(query, description, "as written");
      LogicalPlan stored = query;
      try {
        stored = files.inFiles(query);
      } catch (Exception unfitForParquet) {
        count("from files", false);
      }
      if (stored != query) {
        writeAlone(stored, description + " from files", "from files");
      }
    }
  }

  void writeAlone(LogicalPlan query, String description, String form) {
    boolean ran = writes.write(checked, query, column -> "column " + column + " of " + description);
    if (!ran && TrialWrites.append(plain, query)) {
      writes.oracle.wrong.add("only Invaract makes this fail: " + description);
    }
    count(form, ran);
  }

  /** Writes the columns of several queries at once, and tells whether Spark wrote them. */
  boolean writeTogether(LogicalPlan query, List<String> descriptions) {
    return writes.write(checked, query, descriptions::get);
  }

  void count(String form, boolean ran) {
    count.accept(form + (ran ? ": run" : ": failed in Spark"));
  }

  void flush() {
    for (int mode = 0; mode < batches.size(); mode++) {
      setAnsi(mode == 1);
      batches.get(mode).flush();
    }
  }

  private LogicalPlan analyzed(String query) {
    LogicalPlan plan =
        plain
            .sessionState()
            .executePlan(FileColumns.parsed(plain, query), CommandExecutionMode.SKIP())
            .analyzed();
    if (plan.exists(node -> node instanceof Command)) {
      throw new IllegalArgumentException("not a query");
    }
    return plan;
  }

  private void setUp(String statement, SparkSession spark) {
    setAnsi(false);
    try {
      spark.sql(statement);
    } catch (Exception | AssertionError refused) {
      count.accept("other statements that failed");
    }
  }

  private void setAnsi(boolean on) {
    plain.conf().set("spark.sql.ansi.enabled", on);
    checked.conf().set("spark.sql.ansi.enabled", on);
    SparkSession.setActiveSession(plain);
  }
}
