package com.invaract.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/**
 * Stands in for a scheduler. Takes the lake's root, a day and job scripts, and runs each script as
 * a Spark application of its own, named after its file. They share a JVM only to save its start.
 */
public final class NightlyRun {
  private NightlyRun() {}

  public static void main(String[] args) throws IOException {
    for (String file : List.of(args).subList(2, args.length)) {
      Path script = Path.of(file);
      String name = String.valueOf(script.getFileName()).replaceFirst("\\.sql$", "");
      SparkSession.Builder builder = SparkSession.builder().appName(name);
      if (script.toAbsolutePath().endsWith(Path.of("lake", name + ".sql"))) {
        // The scripts that load the lake play the world outside the fleet.
        run(builder.config("spark.plugins", ""), script, args[0], args[1]);
        continue;
      }
      try {
        run(builder, script, args[0], args[1]);
        System.out.println(name + ": succeeded");
      } catch (RuntimeException e) {
        System.out.println(name + ": failed with " + e);
      }
    }
  }

  private static void run(SparkSession.Builder builder, Path script, String lake, String day)
      throws IOException {
    SparkSession spark = builder.getOrCreate();
    try {
      new JobScript(spark).run(Files.readString(script), lake, day);
    } finally {
      spark.stop();
    }
  }
}
