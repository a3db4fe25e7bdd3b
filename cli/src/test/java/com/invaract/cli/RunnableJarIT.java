package com.invaract.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunnableJarIT {
  private static final String JAR = System.getProperty("invaract.jar");
  private static final Path JAVA_BIN = Path.of(System.getProperty("java.home"), "bin");
  private static final Path EXAMPLES = Path.of("../examples/cli").toAbsolutePath();

  @TempDir Path folder;

  private Invocation run(Object... command) throws Exception {
    Path out = Files.createTempFile(folder, "out", "");
    ProcessBuilder builder = new ProcessBuilder(Stream.of(command).map(String::valueOf).toList());
    builder.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
    builder.environment().put("INVARACT_JAR", JAR);
    builder.environment().put("PATH", JAVA_BIN + File.pathSeparator + System.getenv("PATH"));
    int status =
        builder
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(out.toFile())
            .start()
            .waitFor();
    return new Invocation(status, Files.readString(out), "");
  }

  @Test
  void runsAlone() throws Exception {
    Path java = JAVA_BIN.resolve("java");
    assertThat(run(java, "-jar", JAR, "--version").out()).matches("invaract \\d\\S+\\R");
    assertThat(
            run(
                    java,
                    "-jar",
                    JAR,
                    "report",
                    "--html",
                    "page.html",
                    EXAMPLES.resolve("events.jsonl"))
                .status())
        .isEqualTo(1);
    assertThat(folder.resolve("page.html")).content().contains("1 of 2 jobs");
  }

  @Test
  void aSignalEndsTheChecksSparkAndRemovesItsFolder() throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("tmp"));
    Path classes = Files.createDirectories(folder.resolve("spark/jars"));
    // It stands in for a Spark that is still at work when the signal comes.
    Path source =
        Files.writeString(
            folder.resolve("SqlCheckMain.java"),
            """
            package com.invaract.sparkadapter.internal.sqlcheck;
            class SqlCheckMain {
              public static void main(String[] args) throws Exception {
                new java.io.File("started").createNewFile();
                Thread.sleep(120_000);
              }
            }
            """);
    Path adapter = folder.resolve("adapter.jar");
    run(JAVA_BIN.resolve("javac"), "-d", classes, source);
    run(JAVA_BIN.resolve("jar"), "cf", adapter, "-C", classes, "com");
    ProcessBuilder builder =
        new ProcessBuilder(
            JAVA_BIN.resolve("java").toString(),
            "-Djava.io.tmpdir=" + temporary,
            "-jar",
            JAR,
            "check",
            "--adapter-jar=" + adapter,
            "--contract=" + EXAMPLES.resolve("contracts/orders.yaml"),
            Files.writeString(folder.resolve("job.sql"), "SELECT 1").toString());
    builder.environment().put("SPARK_HOME", folder.resolve("spark").toString());
    Process check = builder.start();
    while (check.isAlive()
        && temporary.toFile().list((in, name) -> new File(in, name + "/started").exists()).length
            == 0) {
      Thread.sleep(20);
    }
    List<ProcessHandle> spark = check.children().toList();
    check.destroy();
    check.waitFor();

    assertThat(spark).hasSize(1).noneMatch(ProcessHandle::isAlive);
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  void theCiExampleStopsAnUnannouncedBreak() throws Exception {
    assumeTrue(
        Files.isExecutable(Path.of("/bin/bash"))
            && run("/bin/bash", "-c", "git --version").status() == 0,
        "needs bash and git");
    Path contract = Files.createDirectory(folder.resolve("contracts")).resolve("my orders.yaml");
    Files.copy(EXAMPLES.resolve("contracts/orders.yaml"), contract);
    Files.copy(EXAMPLES.resolve("policy.yaml"), folder.resolve("policy.yaml"));
    String commit =
        "git init -q && git add contracts && git -c user.name=ci -c user.email=ci@example.com -c commit.gpgsign=false commit -qm base";
    assertThat(run("/bin/bash", "-c", commit).status()).isZero();
    String proposed = Files.readString(EXAMPLES.resolve("proposed/orders.yaml"));

    Files.writeString(contract, proposed);
    assertThat(run("/bin/bash", EXAMPLES.resolve("ci.sh"), "HEAD").status()).isEqualTo(1);
    assertThat(folder.resolve("reports/diff-contracts-my orders.yaml.xml"))
        .content()
        .contains("VERSION_BUMP");

    Files.writeString(contract, proposed.replace("1.3.0", "2.0.0"));
    assertThat(run("/bin/bash", EXAMPLES.resolve("ci.sh"), "HEAD").status()).isZero();
  }
}
