package com.invaract.sparkadapter.testing;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.apache.spark.launcher.JavaModuleOptions;

/** Another JVM, for the tests of the shipped jar. */
public record Jvm(Process process, Path log) implements AutoCloseable {
  public static final String EXTENSION =
      "spark.sql.extensions=com.invaract.sparkadapter.InvaractSparkSessionExtension";

  /** The shaded jar, which Maven names. */
  public static String adapterJar() {
    return System.getProperty("adapter.jar");
  }

  /** Spark's own jars, without Hive, Delta, Iceberg or Kafka, from a module's build folder. */
  public static List<String> plainSpark(Path target) throws IOException {
    return without("(spark-hive|hive-exec|delta-|iceberg-|.*kafka).*", target);
  }

  /** The same with Hive, as Spark's usual distribution has it. */
  public static List<String> sparkWithHive(Path target) throws IOException {
    return without("(delta-|iceberg-|.*kafka).*", target);
  }

  private static List<String> without(String jars, Path target) throws IOException {
    return Stream.of(Files.readString(target.resolve("spark.classpath")).split(File.pathSeparator))
        .filter(jar -> !new File(jar).getName().matches(jars))
        .toList();
  }

  public static Jvm start(Path folder, List<String> classpath, List<String> arguments)
      throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(JavaModuleOptions.defaultModuleOptions().split(" ")));
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of("-cp", String.join(File.pathSeparator, classpath)));
    command.addAll(arguments);
    Path log = Files.createTempFile(folder, "jvm", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_HOME",
                folder.toString(),
                "SPARK_SCALA_VERSION",
                scala.util.Properties.versionNumberString().substring(0, 4)));
    return new Jvm(builder.start(), log);
  }

  /** spark-submit in local mode. */
  public static Jvm submit(Path folder, List<String> classpath, List<String> arguments)
      throws IOException {
    Stream<String> submit =
        Stream.of(
            "org.apache.spark.deploy.SparkSubmit",
            "--master=local[1]",
            "--conf=spark.ui.enabled=false",
            "--conf=spark.sql.shuffle.partitions=1");
    return start(folder, classpath, Stream.concat(submit, arguments.stream()).toList());
  }

  /** Submits {@link SqlJob}. */
  public static Jvm submitSql(
      Path folder, List<String> classpath, List<String> options, String... statements)
      throws IOException {
    Path jar = Files.createTempFile(folder, "job", ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream job = SqlJob.class.getResourceAsStream("SqlJob.class")) {
      out.putNextEntry(new JarEntry(SqlJob.class.getName().replace('.', '/') + ".class"));
      job.transferTo(out);
    }
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("--class", SqlJob.class.getName(), jar.toString()));
    arguments.addAll(List.of(statements));
    return submit(folder, classpath, arguments);
  }

  /** Waits for the end. */
  public int status() throws IOException, InterruptedException {
    if (!process.waitFor(5, TimeUnit.MINUTES)) {
      close();
      throw new AssertionError("did not end: " + output());
    }
    return process.exitValue();
  }

  public String output() throws IOException {
    return Files.readString(log);
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
