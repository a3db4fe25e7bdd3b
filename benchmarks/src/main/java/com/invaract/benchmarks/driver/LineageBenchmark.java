package com.invaract.benchmarks.driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkEnv;
import org.apache.spark.sql.SparkSession;

/**
 * {@code dev/benchmark lineage [FILE]}: the TPC-DS inserts under OpenLineage's listener and under
 * Invaract. The file gets each edge that they don't report alike.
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
    compareNames(tpcds, ours, theirs);
    List<String> differences = compareEdges(ours, theirs);
    if (args.length > 0) {
      Files.write(Path.of(args[0]), differences);
    }
  }

  private static void compareNames(Tpcds tpcds, ReportedLineage ours, ReportedLineage theirs) {
    int agree = 0;
    for (Tpcds.Insert insert : tpcds.inserts()) {
      Set<String> own = ours.datasets().getOrDefault(insert.table(), Set.of());
      Set<String> other = theirs.datasets().getOrDefault(insert.table(), Set.of());
      if (!own.isEmpty() && own.equals(other)) {
        agree++;
      } else {
        Driver.print(
            "%s: only Invaract names %s, and only OpenLineage %s",
            insert.table(), without(own, other), without(other, own));
      }
    }
    Driver.print("dataset names agree for %d of %d", agree, tpcds.inserts().size());
  }

  /** Prints the counts, and returns a line for each edge that is not reported alike. */
  private static List<String> compareEdges(ReportedLineage ours, ReportedLineage theirs) {
    Set<String> edges = new TreeSet<>(ours.subtypes().keySet());
    edges.addAll(theirs.subtypes().keySet());
    Map<String, Integer> counts = new TreeMap<>(Map.of("only Invaract", 0, "only OpenLineage", 0));
    List<String> differences = new ArrayList<>();
    for (String edge : edges) {
      Set<String> own = ours.subtypes().getOrDefault(edge, Set.of());
      Set<String> other = theirs.subtypes().getOrDefault(edge, Set.of());
      counts.merge(reportedBy(own, other), 1, Integer::sum);
      if (!own.equals(other)) {
        differences.add("%s\tInvaract %s\tOpenLineage %s".formatted(edge, own, other));
      }
    }
    counts.forEach((group, count) -> Driver.print("%-28s %6d edges", group, count));
    return differences;
  }

  private static String reportedBy(Set<String> own, Set<String> other) {
    if (own.isEmpty() || other.isEmpty()) {
      return own.isEmpty() ? "only OpenLineage" : "only Invaract";
    }
    return own.equals(other) ? "both, with the same subtypes" : "both, with other subtypes";
  }

  private static List<String> without(Set<String> names, Set<String> others) {
    return names.stream().filter(name -> !others.contains(name)).toList();
  }
}
