package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.invaract.sparkadapter.testing.Job;
import java.net.JarURLConnection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;

/**
 * Runs the statements of Spark's own {@code sql-tests/inputs} that only read or make temporary
 * views, with and without Invaract. {@code dev/no-harm} runs them all.
 */
public final class NoHarm {
  private static final Pattern HARMLESS =
      Pattern.compile(
          "(?is)\\(*(SELECT|WITH|VALUES|TABLE|EXPLAIN|DESC|SHOW|CREATE\\s+(OR\\s+REPLACE\\s+)?TEMP\\w*\\s+VIEW|DROP\\s+VIEW).*");

  /** What one run found. */
  record Result(int statements, int working, List<String> newlyFailing) {}

  private NoHarm() {}

  public static void main(String[] args) throws Exception {
    Result result = run(1);
    System.out.printf(
        "%d statements, of which %d work without Invaract; newly failing: %s%n",
        result.statements(), result.working(), result.newlyFailing());
    System.exit(result.newlyFailing().isEmpty() ? 0 : 1);
  }

  /**
   * Takes one file in {@code every}. Queries are planned, which is as far as Invaract's rules
   * reach.
   */
  static Result run(int every) throws Exception {
    Job job =
        new Job()
            .interpreted()
            .strict()
            .with("runtimeDataQuality", "staticDataQuality", "computeFingerprint")
            .under(out("id long!"));
    int statements = 0;
    int working = 0;
    List<String> newlyFailing = new ArrayList<>();
    JarURLConnection inputs =
        (JarURLConnection) NoHarm.class.getResource("/sql-tests/inputs/cte.sql").openConnection();
    List<JarEntry> files =
        inputs.getJarFile().stream()
            .filter(entry -> entry.getName().matches("sql-tests/inputs/.*\\.sql"))
            .sorted(Comparator.comparing(JarEntry::getName))
            .toList();
    for (int i = 0; i < files.size(); i += every) {
      SparkSession plain = job.plain().newSession();
      SparkSession guarded = job.spark().newSession();
      String script =
          new String(inputs.getJarFile().getInputStream(files.get(i)).readAllBytes(), UTF_8);
      for (String statement : script.replaceAll("(?m)^\\s*--.*", "").split(";\\s*(--.*)?\\n", -1)) {
        if (HARMLESS.matcher(statement.strip()).matches()
            && !statement.matches("(?is)\\s*WITH.*\\bINSERT\\b.*")) {
          boolean works = works(plain, statement);
          statements++;
          working += works ? 1 : 0;
          if (works && !works(guarded, statement)) {
            newlyFailing.add(statement);
          }
        }
      }
    }
    job.end();
    return new Result(statements, working, newlyFailing);
  }

  private static boolean works(SparkSession spark, String statement) {
    try {
      return spark.sql(statement).queryExecution().executedPlan() != null;
    } catch (Exception | AssertionError e) {
      return false;
    }
  }
}
