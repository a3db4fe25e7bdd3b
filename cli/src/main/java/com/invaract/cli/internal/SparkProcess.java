package com.invaract.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the adapter's SQL check in a JVM of its own, in a temporary folder that is removed
 * afterwards.
 *
 * @param adapter null for the jar that is built in
 */
record SparkProcess(@Nullable Path adapter) {
  /** Names a file that holds Spark's class path, for when there is no {@code SPARK_HOME}. */
  private static final String CLASSPATH_FILE = "invaract.spark.classpath";

  private static final String BUILT_IN = "invaract-spark-adapter_2.12.jar";
  private static final String MAIN = "com.invaract.sparkadapter.internal.sqlcheck.SqlCheckMain";
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.lang.reflect",
          "java.io",
          "java.net",
          "java.nio",
          "java.util",
          "java.util.concurrent",
          "java.util.concurrent.atomic",
          "sun.nio.ch",
          "sun.nio.cs",
          "sun.security.action",
          "sun.util.calendar");
  private static final int LOG_LINES_SHOWN = 3;
  private static final int CLEAN_UP_SECONDS = 10;

  Properties ask(Properties request) {
    CountDownLatch cleanedUp = new CountDownLatch(1);
    interruptAtExit(cleanedUp);
    try {
      String spark = sparkClasspath();
      Path folder = Files.createTempDirectory("invaract-check");
      try {
        return ask(request, spark, folder);
      } finally {
        remove(folder);
      }
    } catch (IOException e) {
      throw fault("Spark can't be run: " + e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw fault("the check was interrupted");
    } finally {
      cleanedUp.countDown();
    }
  }

  /** A signal would skip the clean-up, so a shutdown hook interrupts the check and waits for it. */
  private static void interruptAtExit(CountDownLatch cleanedUp) {
    Thread caller = Thread.currentThread();
    Runnable stop =
        () -> {
          try {
            if (cleanedUp.getCount() > 0) {
              caller.interrupt();
              cleanedUp.await(CLEAN_UP_SECONDS, TimeUnit.SECONDS);
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop, "invaract-check-exit"));
  }

  private Properties ask(Properties request, String spark, Path folder)
      throws IOException, InterruptedException {
    try (OutputStream out = Files.newOutputStream(folder.resolve("request.properties"))) {
      request.store(out, null);
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + folder));
    OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    command.addAll(List.of("-cp", adapterIn(folder) + File.pathSeparator + spark, MAIN));
    Path log = folder.resolve("spark.log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("(SPARK|HADOOP|YARN)_.*|LOCAL_DIRS"));
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = builder.start();
    try {
      if (process.waitFor() != 0) {
        throw fault("Spark ended with status " + process.exitValue() + ": " + reason(log));
      }
    } finally {
      process.destroyForcibly().onExit().join();
    }
    Properties answer = new Properties();
    try (InputStream in = Files.newInputStream(folder.resolve("findings.properties"))) {
      answer.load(in);
    }
    return answer;
  }

  private Path adapterIn(Path folder) throws IOException {
    if (adapter != null) {
      if (!Files.isRegularFile(adapter)) {
        throw fault("--adapter-jar " + adapter + " is not a file");
      }
      return adapter.toAbsolutePath();
    }
    try (InputStream jar = SparkProcess.class.getResourceAsStream(BUILT_IN)) {
      if (jar == null) {
        throw fault("this build holds no adapter; name one with --adapter-jar");
      }
      Files.copy(jar, folder.resolve(BUILT_IN));
    }
    return folder.resolve(BUILT_IN);
  }

  private static String sparkClasspath() throws IOException {
    String home = requireNonNullElse(System.getenv("SPARK_HOME"), "");
    String listed = System.getProperty(CLASSPATH_FILE);
    if (!home.isEmpty()) {
      Path jars = Path.of(home, "jars").toAbsolutePath();
      if (!Files.isDirectory(jars)) {
        throw fault("SPARK_HOME is " + home + ", which has no 'jars' folder");
      }
      return jars + File.separator + "*";
    }
    if (listed == null) {
      throw fault("check needs Spark: set SPARK_HOME, or run dev/invaract in a checkout");
    }
    return Files.readString(Path.of(listed)).strip();
  }

  private static String reason(Path log) throws IOException {
    return new String(Files.readAllBytes(log), UTF_8)
        .lines()
        .filter(line -> line.matches("(Error|Exception|Caused by|Invaract).*"))
        .limit(LOG_LINES_SHOWN)
        .collect(joining("; "));
  }

  private static void remove(Path folder) throws IOException {
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.deleteIfExists(path);
      }
    }
  }

  private static InvalidFileException fault(String message) {
    return new InvalidFileException(List.of(Problem.error(Position.NONE, message)));
  }
}
