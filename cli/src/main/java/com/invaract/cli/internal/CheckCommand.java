package com.invaract.cli.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.invaract.cli.internal.output.CheckedItem;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.contract.Position;
import com.invaract.contract.spi.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code invaract check}. */
@Command(
    name = "check",
    description =
        "Checks the SQL files of one job against its contract, with no data and no metastore.")
public final class CheckCommand extends Subcommand {
  private static final String PREFIX = "spark.invaract.";
  private static final String OWN = "own." + PREFIX;

  @Parameters(
      arity = "1..*",
      paramLabel = "SQL",
      description = "The job's files, in the order in which they run.")
  private List<Path> files = List.of();

  @Option(
      names = "--contract",
      required = true,
      paramLabel = "FILE",
      description = "The job's contract.")
  private Path contract = Path.of("");

  @Option(
      names = "--conf",
      paramLabel = "KEY=VALUE",
      description = "One of the job's settings, as for spark-submit. Repeat it for each.")
  private Map<String, String> conf = new LinkedHashMap<>();

  @Option(
      names = "--adapter-jar",
      paramLabel = "FILE",
      description =
          "Invaract's jar for the Spark in SPARK_HOME. The one for Scala 2.12 is built in.")
  private @Nullable Path adapter;

  @Mixin private ContractFiles contracts = new ContractFiles();
  @Mixin private LocationOptions locations = new LocationOptions();

  @Override
  protected CommandResult run() {
    // Faults that can be found without Spark are reported before it is started.
    locations.filler().fill(contracts.require(contract));
    files.forEach(file -> TextFiles.read(TextFiles.LOCAL, file.toString()));

    Properties request = new Properties();
    for (int i = 0; i < files.size(); i++) {
      request.setProperty("file." + i, absolute(files.get(i)));
    }
    request.setProperty(OWN + "contract", absolute(contract));
    contracts.odcsServer().ifPresent(server -> request.setProperty(OWN + "odcsServer", server));
    locations.map().ifPresent(map -> request.setProperty(OWN + "locationMap", absolute(map)));
    locations.variables().forEach((name, value) -> request.setProperty(OWN + "var." + name, value));
    conf.forEach(
        (key, value) ->
            request.setProperty(
                "conf." + key, key.startsWith(PREFIX + "orgPolicy") ? absoluteList(value) : value));

    Map<String, List<Diagnostic>> byFile = new LinkedHashMap<>();
    files.forEach(file -> byFile.put(file.toString(), new ArrayList<>()));
    byFile.put(contract.toString(), new ArrayList<>());
    Properties answer = new SparkProcess(adapter).ask(request);
    for (int i = 0; answer.containsKey(i + ".type"); i++) {
      Diagnostic finding = finding(answer, i + ".");
      requireNonNull(
              byFile.getOrDefault(finding.position().file(), byFile.get(contract.toString())))
          .add(finding);
    }
    return CommandResult.counting(
        "file",
        byFile.entrySet().stream()
            .map(file -> new CheckedItem(file.getKey(), file.getValue()))
            .toList());
  }

  private Diagnostic finding(Properties answer, String key) {
    Position declared = position(answer, key + "declared.");
    String remediation = answer.getProperty(key + "remediation");
    return new Diagnostic(
        Diagnostic.Severity.valueOf(answer.getProperty(key + "severity")),
        answer.getProperty(key + "type"),
        answer.getProperty(key + "message") + (declared.isKnown() ? " (" + declared + ")" : ""),
        remediation.isEmpty() ? null : remediation,
        position(answer, key + "at."));
  }

  /** Names the file as the user typed it. */
  private Position position(Properties answer, String key) {
    String file = answer.getProperty(key + "file");
    String typed =
        Stream.concat(files.stream(), Stream.of(contract))
            .filter(given -> absolute(given).equals(file))
            .map(Path::toString)
            .findFirst()
            .orElse(file);
    return new Position(typed, Integer.parseInt(answer.getProperty(key + "line")));
  }

  private static String absoluteList(String files) {
    return Arrays.stream(files.split(","))
        .map(String::strip)
        .filter(file -> !file.isEmpty())
        .map(file -> absolute(Path.of(file)))
        .collect(joining(","));
  }

  private static String absolute(Path file) {
    return file.toAbsolutePath().toString();
  }
}
