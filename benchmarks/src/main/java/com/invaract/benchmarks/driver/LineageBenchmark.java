package com.invaract.benchmarks.driver;

import com.invaract.benchmarks.driver.ReportedLineage.Edge;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSession;

/**
 * {@code dev/benchmark lineage [FILE]}: the TPC-DS inserts under OpenLineage's listener and under
 * Invaract. The file gets each edge that only one of them reports.
 */
public final class LineageBenchmark {
  private LineageBenchmark() {}

  public static void main(String[] args) throws IOException, TimeoutException {
    SparkSession plain = Driver.session(extensions -> {});
    Tpcds tpcds = new Tpcds(plain);
    SparkEnv.get()
        .conf()
        .set("spark.invaract.openLineageUrl", LineageListeners.OURS.toUri().toString());
    Meter meter = new Meter();
    SparkSession spark = Driver.beside(plain, meter, tpcds.contract(false), Driver.STRUCTURAL);
    // The tables are empty, so compiling each query would be most of the run.
    spark.conf().set("spark.sql.codegen.wholeStage", "false");
    List<String> inserts = tpcds.inserts().stream().map(Tpcds.Insert::text).toList();
    LineageListeners.on(spark, meter).measure(inserts.size() + " inserts", inserts);
    spark.stop();

    ReportedLineage ours = ReportedLineage.in(LineageListeners.OURS);
    ReportedLineage theirs = ReportedLineage.in(LineageListeners.THEIRS);
    List<String> differing =
        tpcds.inserts().stream()
            .map(Tpcds.Insert::table)
            .filter(
                table ->
                    !ours.datasets().containsKey(table)
                        || !ours.datasets().get(table).equals(theirs.datasets().get(table)))
            .toList();
    Driver.print(
        "dataset names agree for %d of %d; they differ for %s",
        inserts.size() - differing.size(), inserts.size(), differing);
    Map<String, List<Edge>> groups =
        Stream.concat(ours.edges().stream(), theirs.edges().stream())
            .distinct()
            .collect(
                Collectors.groupingBy(
                    edge -> reportedBy(edge, ours.edges(), theirs.edges()) + " " + edge.subtype()));
    groups.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(group -> Driver.print("%-32s %6d", group.getKey(), group.getValue().size()));
    if (args.length > 0) {
      Files.write(
          Path.of(args[0]),
          groups.entrySet().stream()
              .filter(group -> !group.getKey().startsWith("both"))
              .flatMap(group -> group.getValue().stream().map(edge -> edge + "\t" + group.getKey()))
              .sorted()
              .toList());
    }
  }

  private static String reportedBy(Edge edge, Set<Edge> ours, Set<Edge> theirs) {
    return !ours.contains(edge)
        ? "only OpenLineage"
        : theirs.contains(edge) ? "both" : "only Invaract";
  }
}
