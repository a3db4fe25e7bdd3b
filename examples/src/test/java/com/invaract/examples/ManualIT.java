package com.invaract.examples;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs what the README and the manual show. */
class ManualIT {
  private static final String CONTRACT = "\"$root/examples/contracts/orders_daily.yaml\"";

  @TempDir Path folder;

  @Test
  void theDemoStopsTheBreakingJobWithTheFindingsInTheReadme() throws Exception {
    Script demo = Script.run("./dev/demo");

    assertThat(demo.status()).as(demo.output()).isZero();
    assertThat(demo.output())
        .contains(block("README.md", "text").strip(), "Every file of the output is as it was.")
        .contains(block("docs/getting-started.md", "text").strip())
        .doesNotContain(" INFO ", " WARN ");
  }

  @Test
  void theDryRunsDraftEnforcesItsJob() throws Exception {
    Script script = Script.run("./dev/dry-run");

    assertThat(script.status()).as(script.output()).isZero();
    assertThat(script.output())
        .containsSubsequence("id: orders_daily", "name: revenue", "It passed.");
  }

  @Test
  void sparkSubmit() throws Exception {
    Script script =
        submitting(
            block("docs/getting-started.md", "sh")
                + "grep enforces \"$work/spark.log\"; rm -r \"$lake\"");

    assertThat(script.output())
        .contains("revenue", "Invaract enforces contract orders_daily@1.0.0");
  }

  /** The build has no Python, so its settings are given to the same breaking job in Java. */
  @Test
  void thePySparkSettings() throws Exception {
    String settings =
        Pattern.compile("config\\(\"(.*)\", \"(.*)\"\\)")
            .matcher(block("docs/getting-started.md", "python"))
            .results()
            .map(pair -> "--conf " + pair.group(1) + "=" + pair.group(2))
            .collect(joining(" "));
    Script script =
        submitting(
            "spark-submit "
                + settings.replace("/tmp/lake", "$work/lake")
                + " --class com.invaract.examples.RefactoredOrdersJob $examples_jar $work/lake");

    assertThat(script.output()).contains("[MISSING_OUTPUT_FIELD]");
  }

  @Test
  void javaAndScala() throws Exception {
    String classpath = System.getProperty("java.class.path");
    Path java =
        Files.writeString(folder.resolve("Totals.java"), block("docs/getting-started.md", "java"));
    Path scalaSource =
        Files.writeString(
            folder.resolve("Totals.scala"), block("docs/getting-started.md", "scala"));

    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-proc:none", "-cp", classpath, java.toString()))
        .isZero();
    assertThat(
            ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                    System.out,
                    System.err,
                    "cf",
                    folder + "/java.jar",
                    "-C",
                    folder.toString(),
                    "Totals.class"))
        .isZero();
    assertThat(
            scala.tools.nsc.Main.process(
                new String[] {
                  "-target:jvm-1.8",
                  "-cp",
                  classpath,
                  "-d",
                  folder + "/scala.jar",
                  scalaSource.toString()
                }))
        .isTrue();
    for (String jar : List.of("java.jar", "scala.jar")) {
      assertThat(
              Script.withSpark(
                      "spark_submit --conf spark.invaract.var.lake=$work --class Totals '"
                          + folder.resolve(jar)
                          + "' "
                          + CONTRACT
                          + " $work/sales/totals")
                  .output())
          .contains("MISSING_OUTPUT_FIELD");
    }
  }

  @Test
  void checkPrintsWhatThePageShows() throws Exception {
    String shown = block("docs/check-only.md", "console");
    String commands =
        shown
            .lines()
            .filter(line -> line.startsWith("$ "))
            .map(line -> "echo '" + line + "'; ../../dev/" + line.substring(2))
            .collect(joining("\n"));
    Script script =
        Script.run(
            "unset SPARK_HOME; dev/invaract --version >/dev/null 2>&1; cd examples/check\n"
                + commands);

    assertThat(script.output()).isEqualTo(shown);
    assertThat(script.status()).isEqualTo(1);
  }

  @Test
  void theVersionsInTheReadmeAreThoseThatAreTested() throws IOException {
    List<String> tested =
        read("dev/matrix")
            .lines()
            .filter(line -> line.matches("\\d.* (core|-)"))
            .map(
                line -> line.replaceAll("delta-\\S*:", "").replace(" - ", " none ").split(" +", -1))
            .map(row -> String.join(" | ", row[0], row[1], row[5], row[6]))
            .toList();

    assertThat(read("README.md").lines().filter(line -> line.matches("\\| \\d.*")))
        .map(line -> line.replaceAll("^\\| | \\|[^|]*\\|$", ""))
        .containsExactlyInAnyOrderElementsOf(tested);
    for (String pom : List.of("spark-adapter/parent/pom.xml", "spark-adapter/spark-4/pom.xml")) {
      String spark = read(pom).replaceFirst("(?s).*<spark.version>(.*?)<.*", "$1");
      assertThat(read("README.md")).containsPattern("\\| " + spark + " .*all, in");
    }
  }

  @Test
  void everyLinkLeadsSomewhere() throws IOException {
    try (Stream<Path> docs = Files.list(Script.ROOT.resolve("docs"))) {
      for (Path page : Stream.concat(docs, Stream.of(Script.ROOT.resolve("README.md"))).toList()) {
        for (MatchResult link :
            Pattern.compile("]\\((?!http)([\\w./-]*)(?:#([\\w-]+))?\\)")
                .matcher(Files.readString(page))
                .results()
                .toList()) {
          Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
          assertThat(target).as(page + " " + link.group()).exists();
          if (link.group(2) != null) {
            assertThat(
                    Files.readAllLines(target).stream()
                        .filter(line -> line.startsWith("#"))
                        .map(
                            line ->
                                line.replaceAll("[^\\w -]", "")
                                    .strip()
                                    .replace(' ', '-')
                                    .toLowerCase(Locale.ROOT)))
                .as(page + " " + link.group())
                .contains(link.group(2));
          }
        }
      }
    }
  }

  /** With a {@code spark-submit} that adds no jar, and runs where it is called. */
  private static Script submitting(String commands) throws Exception {
    return Script.withSpark("spark-submit() { plain_spark_submit \"$@\"; }\n" + commands);
  }

  private static String block(String page, String language) throws IOException {
    String text = read(page);
    int start = text.indexOf("```" + language + "\n") + language.length() + 4;
    return text.substring(start, text.indexOf("```", start));
  }

  private static String read(String file) throws IOException {
    return Files.readString(Script.ROOT.resolve(file));
  }
}
