package com.invaract.sparkadapter.internal.plan;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.apache.spark.sql.SparkSession;

/**
 * Holds the translator and the prover against queries that were not chosen here: the examples of
 * Spark's functions, and Spark's own SQL tests. {@code dev/soundness spark} runs them all.
 */
public final class SparkCorpus implements AutoCloseable {
  /** How many queries came to each outcome. All but "queries" count once in each ANSI mode. */
  final Map<String, Integer> counts = new TreeMap<>();

  final TrialWrites writes;
  private final Path folder;

  SparkCorpus(SparkSession base, Path folder) throws IOException {
    this.folder = folder;
    this.writes = new TrialWrites(base, folder);
  }

  /**
   * Takes a slice, such as {@code 2/8}, and a regular expression for the scripts' names. The first
   * slice has the methods and the functions.
   */
  public static void main(String[] arguments) throws IOException {
    int slice = Integer.parseInt(arguments[0].split("/", -1)[0]);
    int slices = Integer.parseInt(arguments[0].split("/", -1)[1]);
    Path target = Files.createDirectories(Path.of("target", "spark").toAbsolutePath());
    Path folder = Files.createTempDirectory(target, "corpus");
    SparkSession base =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.ui.enabled", "false")
            .config("spark.broadcast.compress", "false")
            .config("spark.shuffle.checksum.enabled", "false")
            .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
            .getOrCreate();
    base.sparkContext().setLogLevel("OFF");
    // Each scan compresses and ships the whole configuration. Loading defaults would refill it.
    Configuration hadoop = base.sparkContext().hadoopConfiguration();
    ConfigUtil.loadResources();
    hadoop.clear();
    hadoop.set("fs.file.impl", NoPermissions.class.getName());
    hadoop.setBoolean("fs.file.impl.disable.cache", true);
    List<SparkScript> scripts = new ArrayList<>(slice == 1 ? SparkScript.ofFunctions() : List.of());
    // Shuffled, so that a run that is cut short has still seen every kind of file.
    List<SparkScript> tests = SparkScript.ofSqlTests();
    Collections.shuffle(tests, new Random(1));
    for (int i = slice - 1; i < tests.size(); i += slices) {
      scripts.add(tests.get(i));
    }
    scripts.removeIf(script -> !script.name().matches(arguments[1]));
    Map<String, List<String>> examples = SparkScript.examples();
    System.out.printf(
        "Spark %s has %d functions, %d with examples; %d scripts match%n",
        base.version(),
        examples.size(),
        examples.values().stream().filter(some -> !some.isEmpty()).count(),
        scripts.size());
    boolean sound;
    try (SparkCorpus corpus = new SparkCorpus(base, folder)) {
      int shown = 0;
      if (slice == 1 && "methods".matches(arguments[1])) {
        corpus.runMethods(name -> true);
        shown = corpus.report("methods", shown);
      }
      for (SparkScript script : scripts) {
        corpus.run(script);
        shown = corpus.report(script.name(), shown);
      }
      sound = shown == 0;
    }
    System.exit(sound ? 0 : 1);
  }

  void run(SparkScript script) {
    trial().run(script);
  }

  void runMethods(Predicate<String> chosen) {
    ScriptTrial trial = trial();
    DatasetCalls.ALL.forEach(
        (name, call) -> {
          if (chosen.test(name)) {
            trial.query(
                name,
                () -> call.apply(trial.plain.sql(DatasetCalls.TABLE)).queryExecution().analyzed());
          }
        });
    trial.flush();
  }

  private ScriptTrial trial() {
    return new ScriptTrial(writes, folder, outcome -> counts.merge(outcome, 1, Integer::sum));
  }

  /** Prints the totals so far, and the faults after those that were shown. Returns their number. */
  private int report(String script, int shown) {
    List<String> faults = writes.oracle.wrong;
    faults.subList(shown, faults.size()).forEach(fault -> System.out.println("WRONG " + fault));
    System.out.printf(
        "After %s: %s; %,d writes; %s%n", script, counts, writes.count, writes.oracle);
    return faults.size();
  }

  @Override
  public void close() {
    writes.close();
  }

  /** The local file system, without the process that Hadoop starts to set each file's mode. */
  public static final class NoPermissions extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }
}
