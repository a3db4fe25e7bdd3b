package com.invaract.sparkadapter.internal.shim;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Whether this jar fits the Spark that loaded it. It touches nothing that differs between versions.
 */
public final class SparkVersionCheck {
  /** The Sparks of the jar for each Scala. */
  private static final Map<String, List<String>> SPARKS =
      Map.of("2.12", List.of("3.5"), "2.13", List.of("3.5", "4.0", "4.1", "4.2", "4.3"));

  private static final String RUNNING = org.apache.spark.package$.MODULE$.SPARK_VERSION();

  private SparkVersionCheck() {}

  /** What to tell the user when it doesn't fit. */
  public static Optional<String> mismatch() {
    return mismatch(ownScala(), RUNNING, scala.util.Properties$.MODULE$.versionNumberString());
  }

  static Optional<String> mismatch(String ownScala, String spark, String scala) {
    boolean hasJar = SPARKS.getOrDefault(minor(scala), List.of()).contains(minor(spark));
    if (hasJar && ownScala.equals(minor(scala))) {
      return Optional.empty();
    }
    return Optional.of(
        "this jar is for "
            + served(ownScala)
            + ", and the job runs on Spark "
            + spark
            + " with Scala "
            + scala
            + ". "
            + (hasJar
                ? "Use invaract-spark-adapter_" + minor(scala) + "."
                : "This release has jars for " + served("2.12") + ", and " + served("2.13") + "."));
  }

  /** Throws when the jar doesn't fit. */
  public static void require() {
    mismatch()
        .ifPresent(
            reason -> {
              throw new IllegalStateException("Invaract can't start: " + reason);
            });
  }

  /** Whether the running Spark is of this minor version, such as 4.1, or a later one. */
  public static boolean isAtLeast(String minor) {
    return Runtime.Version.parse(minor(RUNNING) + ".1")
            .compareTo(Runtime.Version.parse(minor + ".1"))
        >= 0;
  }

  static boolean matches(String versions) {
    return RUNNING.matches(versions);
  }

  /** Only the jar for Scala 2.13 holds the shim for Spark 4. Both jars may be on the class path. */
  private static String ownScala() {
    String here = String.valueOf(SparkVersionCheck.class.getResource("SparkVersionCheck.class"));
    String shim = String.valueOf(SparkVersionCheck.class.getResource("Spark4Shim.class"));
    return shim.equals(here.replace("SparkVersionCheck.", "Spark4Shim.")) ? "2.13" : "2.12";
  }

  private static String served(String scala) {
    return "Spark "
        + String.join(", ", SPARKS.getOrDefault(scala, List.of()))
        + " with Scala "
        + scala;
  }

  private static String minor(String version) {
    return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }
}
