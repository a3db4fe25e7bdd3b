package com.invaract.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import org.apache.spark.ml.Pipeline;
import org.apache.spark.ml.PipelineModel;
import org.apache.spark.ml.PipelineStage;
import org.apache.spark.ml.feature.VectorAssembler;
import org.apache.spark.ml.regression.LinearRegression;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The lake of {@code examples/fleet}, with one installation of Invaract for all of its jobs. */
final class Fleet implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path folder;
  private final String lake;
  private final SharedCluster cluster;
  private int runs;

  Fleet(Path folder) throws IOException {
    this.folder = folder;
    lake = folder + "/lake";
    Files.createDirectories(folder.resolve("contracts"));
    Files.createDirectories(folder.resolve("events"));
    cluster = new SharedCluster(folder);
  }

  static String script(String name) throws IOException {
    return Files.readString(Script.ROOT.resolve("examples/fleet/" + name + ".sql"));
  }

  /** Runs scripts of {@code examples/fleet/lake}, unchecked. */
  void load(String day, String... scripts) throws IOException {
    for (String name : scripts) {
      String script = script("lake/" + name);
      cluster.runUnchecked(spark -> new JobScript(spark).run(script, lake, day));
    }
  }

  /** Runs a job under its contract, or dry if it has none, with these options turned on. */
  void run(String job, String script, String day, String... options) throws IOException {
    runs++;
    Path sink =
        Files.writeString(
            folder.resolve("sink.properties"),
            """
            sink.enabled=true
            sink.class=com.invaract.verification.notification.FileNotificationSink
            sink.property.path=%s
            """
                .formatted(latestEvents()));
    Map<String, String> settings = new HashMap<>();
    settings.put("jobId", job);
    settings.put("contractDir", folder + "/contracts");
    settings.put("onMissingContract", "dryRun");
    settings.put("notifyConfig", sink.toString());
    List.of(options).forEach(option -> settings.put(option, "true"));
    cluster.run(
        settings,
        spark -> {
          JobScript steps = new JobScript(spark);
          steps.define("FIT (\\w+) INTO (\\w+) SAVING (\\S+)", step -> fit(spark, step));
          steps.run(script, lake, day);
        });
    // On a real cluster each run has an application id of its own, by which merge tells them apart.
    if (Files.exists(latestEvents())) {
      String events = Files.readString(latestEvents());
      Files.writeString(latestEvents(), events.replace(cluster.applicationId(), "run-" + runs));
    }
  }

  /** Each finding of the latest run, as its event's status and its type. */
  List<String> findings() throws IOException {
    List<String> findings = new ArrayList<>();
    for (String line : Files.readAllLines(latestEvents())) {
      JsonNode event = JSON.readTree(line);
      for (JsonNode violation : event.path("violations")) {
        findings.add(event.path("status").asText() + " " + violation.path("type").asText());
      }
    }
    return findings;
  }

  /** The rows of an output, read without Invaract. */
  List<Row> rows(String output, String day) {
    List<Row> rows = new ArrayList<>();
    String query = "SELECT * FROM " + output.replace("${lake}", lake).replace("${day}", day);
    cluster.runUnchecked(spark -> rows.addAll(spark.sql(query).collectAsList()));
    return rows;
  }

  /** What {@code invaract report} says of each job, by its name. */
  Map<String, JsonNode> report() throws Exception {
    Path saved = folder.resolve("report.json");
    Script report =
        Script.run("dev/invaract report --format json '%s/events' >'%s'".formatted(folder, saved));
    assertThat(report.status()).as(report.output()).isIn(0, 1);
    Map<String, JsonNode> jobs = new HashMap<>();
    JSON.readTree(saved.toFile())
        .get("results")
        .forEach(job -> jobs.put(job.get("name").asText(), job));
    return jobs;
  }

  /** Puts each job's merged drafts where its next run finds them. */
  Script mergeDrafts() throws Exception {
    return Script.run(
        "dev/invaract merge --events '%s/events' --output-dir '%<s/contracts'".formatted(folder));
  }

  @Override
  public void close() {
    cluster.close();
  }

  private Path latestEvents() {
    return folder.resolve("events/" + runs + ".jsonl");
  }

  private static void fit(SparkSession spark, MatchResult step) {
    PipelineStage[] stages = {
      new VectorAssembler().setInputCols(new String[] {"customer"}).setOutputCol("features"),
      new LinearRegression().setRegParam(0.1)
    };
    Dataset<Row> training = spark.table(step.group(1));
    PipelineModel model = new Pipeline().setStages(stages).fit(training);
    try {
      model.write().overwrite().save(step.group(3));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    model.transform(training).createOrReplaceTempView(step.group(2));
  }
}
