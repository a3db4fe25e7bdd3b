package com.invaract.sparkadapter.internal.shim;

import java.util.Map;
import java.util.Optional;

/**
 * Whether this jar fits the Spark that loaded it. It touches nothing that differs between versions.
 */
public final class SparkVersionCheck {
  private static final Map<String, String> JARS =
      Map.of("3.5/2.12", "invaract-spark-adapter_2.12", "4.0/2.13", "invaract-spark-adapter_2.13");

  private SparkVersionCheck() {}

  /** What to tell the user when it doesn't fit. */
  public static Optional<String> mismatch() {
    return mismatch(
        org.apache.spark.package$.MODULE$.SPARK_VERSION(),
        scala.util.Properties$.MODULE$.versionNumberString());
  }

  static Optional<String> mismatch(String spark, String scala) {
    String running = minor(spark) + "/" + minor(scala);
    if (running.equals(BuildTarget.SPARK + "/" + BuildTarget.SCALA)) {
      return Optional.empty();
    }
    return Optional.of(
        "this jar is for Spark "
            + BuildTarget.SPARK
            + " with Scala "
            + BuildTarget.SCALA
            + ", and the job runs on Spark "
            + spark
            + " with Scala "
            + scala
            + ". "
            + (JARS.containsKey(running)
                ? "Use " + JARS.get(running) + "."
                : "This release has jars for Spark 3.5 with Scala 2.12, and Spark 4.0 with Scala 2.13."));
  }

  /** Throws when the jar doesn't fit. */
  public static void require() {
    mismatch()
        .ifPresent(
            reason -> {
              throw new IllegalStateException("Invaract can't start: " + reason);
            });
  }

  private static String minor(String version) {
    return version.replaceFirst("^(\\d+\\.\\d+).*", "$1");
  }
}
