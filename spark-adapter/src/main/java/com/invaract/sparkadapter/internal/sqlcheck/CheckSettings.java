package com.invaract.sparkadapter.internal.sqlcheck;

import static java.util.stream.Collectors.toSet;

import com.invaract.sparkadapter.internal.run.SparkEngine;
import com.invaract.verification.VerificationOptions;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Which of a job's settings count in a check: those that can't lead it to a catalog, a host or a
 * file.
 */
final class CheckSettings {
  private static final Pattern REACHING_OUT =
      Pattern.compile(
          "(?i)spark\\.sql\\.(catalog.*|defaultCatalog|runSQLOnFiles|extensions|warehouse\\..*|hive\\..*|\\w+Listeners)");
  private static final Set<String> OF_INVARACT =
      Stream.concat(
              Arrays.stream(VerificationOptions.Check.values()).map(VerificationOptions.Check::key),
              Stream.of("scratch", "allowCommands", "orgPolicy", "orgPolicyOverlays"))
          .map(key -> SparkEngine.PREFIX + key)
          .collect(toSet());

  private CheckSettings() {}

  /** A plain name is a variable, as in {@code SET day = 2026-01-01}. */
  static boolean isForSession(String key) {
    return key.startsWith("spark.sql.")
        ? !REACHING_OUT.matcher(key).matches()
        : !key.matches("(?is)(spark|fs|hadoop|hive)\\..*");
  }

  static boolean isForInvaract(String key) {
    return OF_INVARACT.contains(key) || key.startsWith(SparkEngine.PREFIX + "var.");
  }
}
