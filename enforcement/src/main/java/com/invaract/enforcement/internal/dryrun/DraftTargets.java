package com.invaract.enforcement.internal.dryrun;

import static java.util.Objects.requireNonNullElse;

import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.notification.JobInfo;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The files that a dry run saves its merged draft as. */
final class DraftTargets {
  private static final int LONGEST_NAME = 200;

  private DraftTargets() {}

  static List<String> of(Settings settings, JobInfo job) {
    String name = segment(requireNonNullElse(job.jobId(), requireNonNullElse(job.name(), "")));
    String run = segment(requireNonNullElse(job.runId(), String.valueOf(job.startTimeMs())));
    Optional<String> ofRun =
        settings
            .get(Text.DRAFT_DIR)
            .map(directory -> directory.replaceFirst("/?$", "/") + name + "/" + run + ".yaml");
    return Stream.concat(settings.get(Text.DRAFT_PATH).stream(), ofRun.stream()).toList();
  }

  /** One step down a path, on any file system, and neither hidden nor {@code ..}. */
  private static String segment(String name) {
    String kept = name.substring(0, Math.min(name.length(), LONGEST_NAME));
    return kept.replaceAll("^\\.+|^$|[^\\p{L}\\p{N} _.-]+", "_");
  }
}
