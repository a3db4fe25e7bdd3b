package com.invaract.examples;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs a job of {@code examples/fleet}, with {@code ${lake}}, {@code ${day}} and {@code ${uuid}}
 * filled in. A statement ends with a semicolon at the end of a line. It is SQL, or stands for the
 * driver's code:
 *
 * <ul>
 *   <li>{@code WRITE key=value... TO path query} uses a {@code DataFrameWriter}.
 *   <li>{@code FOR EACH name IN query DO statement} is a loop over the query's first column.
 *   <li>{@code dfs -mv from to} and {@code dfs -rm -r -f path} use Hadoop's {@code FileSystem}.
 * </ul>
 */
final class JobScript {
  private final SparkSession spark;
  private final Map<Pattern, Consumer<MatchResult>> steps = new LinkedHashMap<>();

  JobScript(SparkSession spark) {
    this.spark = spark;
    define("WRITE (.+?) TO (\\S+)\\s+(.+)", this::write);
    define("FOR EACH (\\w+) IN (.+?) DO\\s+(.+)", this::loop);
    define("dfs -mv (\\S+) (\\S+)", step -> onFiles(step, JobScript::rename));
    define(
        "dfs -rm -r -f (\\S+)",
        step -> onFiles(step, (files, path, all) -> files.delete(path, true)));
  }

  /** Gives the statements that match a regular expression to {@code code}, instead of Spark. */
  void define(String regex, Consumer<MatchResult> code) {
    steps.put(Pattern.compile(regex, Pattern.DOTALL), code);
  }

  void run(String script, String lake, String day) {
    String filled =
        script
            .replaceAll("(?m)^--.*", "")
            .replace("${lake}", lake)
            .replace("${day}", day)
            .replace("${uuid}", UUID.randomUUID().toString());
    Pattern.compile("(?m);$")
        .splitAsStream(filled)
        .map(String::strip)
        .filter(statement -> !statement.isEmpty())
        .forEachOrdered(this::execute);
  }

  private void execute(String statement) {
    for (Map.Entry<Pattern, Consumer<MatchResult>> step : steps.entrySet()) {
      Matcher parts = step.getKey().matcher(statement);
      if (parts.matches()) {
        step.getValue().accept(parts);
        return;
      }
    }
    spark.sql(statement).collectAsList();
  }

  private void write(MatchResult step) {
    DataFrameWriter<Row> writer = spark.sql(step.group(3)).write();
    for (String setting : step.group(1).split(" ", -1)) {
      String[] pair = setting.split("=", 2);
      writer =
          switch (pair[0]) {
            case "format" -> writer.format(pair[1]);
            case "mode" -> writer.mode(pair[1]);
            default -> writer.option(pair[0], pair[1]);
          };
    }
    writer.save(step.group(2));
  }

  private void loop(MatchResult step) {
    for (Row row : spark.sql(step.group(2)).collectAsList()) {
      execute(step.group(3).replace("${" + step.group(1) + "}", String.valueOf(row.get(0))));
    }
  }

  private interface FileAction {
    void run(FileSystem files, Path path, MatchResult step) throws IOException;
  }

  private void onFiles(MatchResult step, FileAction action) {
    Path path = new Path(step.group(1));
    try {
      action.run(path.getFileSystem(spark.sparkContext().hadoopConfiguration()), path, step);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void rename(FileSystem files, Path from, MatchResult step) throws IOException {
    if (!files.rename(from, new Path(step.group(2)))) {
      throw new IOException("failed: " + step.group());
    }
  }
}
