package com.invaract.cli.internal.report;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One job, as its latest run left it.
 *
 * @param owner empty when its events name none
 * @param contract {@code id@version}; empty in a dry run
 * @param lastSeen milliseconds since the epoch
 * @param notes what is worth knowing, and doesn't hold it back
 * @param earlier types of blocker that only earlier runs had
 * @param violations how many of each type, over all runs
 */
public record JobStatus(
    String name,
    Readiness readiness,
    String owner,
    String contract,
    long runs,
    long lastSeen,
    long writes,
    List<Blocker> blockers,
    List<Blocker> notes,
    List<String> earlier,
    Map<String, Long> violations) {

  /** A time as reports show it: to the minute, in UTC. */
  public static String minute(long millis) {
    return millis <= 0
        ? "unknown"
        : DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT)
            .format(Instant.ofEpochMilli(millis).atOffset(ZoneOffset.UTC));
  }

  public List<String> blockerTypes() {
    return blockers.stream().map(Blocker::type).distinct().toList();
  }
}
