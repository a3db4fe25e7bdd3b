package com.invaract.sparkadapter.testing;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.Trigger;

/**
 * A job to submit, which runs each of its arguments, goes on after a rejection, and prints what
 * came of each. A step is one of these, where {@code WRITER} is {@code FORMAT MODE PLACE
 * key=value...}:
 *
 * <ul>
 *   <li>a statement
 *   <li>{@code save WRITER: QUERY} or {@code saveAsTable WRITER: QUERY}
 *   <li>{@code writeTo TABLE: QUERY}, which appends
 *   <li>{@code stream WRITER: TABLE}
 *   <li>{@code view NAME FORMAT PATH}
 * </ul>
 */
public final class StepJob {
  static final String OUTCOME = "Outcome: ";

  private static final Pattern FINDING = Pattern.compile("(?m)^ *\\d+\\. \\[(\\w+)]");

  private StepJob() {}

  public static void main(String[] steps) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    for (String step : steps) {
      System.out.println(OUTCOME + outcome(spark, step));
    }
  }

  private static String outcome(SparkSession spark, String step) {
    try {
      return run(spark, step);
    } catch (Exception e) {
      e.printStackTrace(System.out);
      return e.getClass().getSimpleName().equals("ContractViolationException")
          ? FINDING
              .matcher(e.getMessage())
              .results()
              .map(finding -> finding.group(1))
              .distinct()
              .sorted()
              .collect(Collectors.joining(" "))
          : e.getClass().getName();
    }
  }

  private static String run(SparkSession spark, String step) throws Exception {
    String[] halves = step.split(": ", 2);
    String[] words = halves[0].split(" ", -1);
    switch (words[0]) {
      case "view" -> spark.read().format(words[2]).load(words[3]).createOrReplaceTempView(words[1]);
      case "save" -> writer(spark.sql(halves[1]), words).save(words[3]);
      case "saveAsTable" -> writer(spark.sql(halves[1]), words).saveAsTable(words[3]);
      case "writeTo" -> spark.sql(halves[1]).writeTo(words[1]).append();
      case "stream" ->
          spark
              .readStream()
              .table(halves[1])
              .writeStream()
              .format(words[1])
              .outputMode(words[2])
              .options(options(words))
              .trigger(Trigger.AvailableNow())
              .start(words[3])
              .awaitTermination();
      default -> {
        List<Row> rows = spark.sql(step).collectAsList();
        if (words[0].equals("SELECT")) {
          return rows.toString();
        }
      }
    }
    return "passes";
  }

  private static DataFrameWriter<Row> writer(Dataset<Row> rows, String[] words) {
    return rows.write().format(words[1]).mode(words[2]).options(options(words));
  }

  private static Map<String, String> options(String[] words) {
    return Stream.of(words)
        .skip(4)
        .map(option -> option.split("=", 2))
        .collect(Collectors.toMap(option -> option[0], option -> option[1]));
  }
}
