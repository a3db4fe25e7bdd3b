package com.invaract.enforcement.spi;

import static java.util.stream.Collectors.joining;

import com.invaract.contract.InvalidFileException;
import com.invaract.contract.spi.PropertiesFiles;
import com.invaract.contract.spi.TextFiles;
import com.invaract.verification.spi.Explanation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The platform's own settings, which beat a job's and a contract's. */
public final class PinnedSettings {
  /** The environment variable that names their file. */
  public static final String VARIABLE = "INVARACT_PINNED_CONF";

  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");
  private static final Pattern QUOTED = Pattern.compile("(?s)^([\"'])(.*)\\1$");
  private static final Pattern TRAILING_COMMENT = Pattern.compile("(^|\\s)#");

  private PinnedSettings() {}

  /**
   * The job's settings with the pinned ones on top. Any fault in the file stops even a dry run,
   * because the line at fault may be the one that forbids dry runs.
   */
  public static Settings over(Settings job, Map<String, String> environment) {
    String file = environment.getOrDefault(VARIABLE, "").strip();
    if (file.isEmpty()) {
      return job;
    }
    List<String> faults = new ArrayList<>();
    Settings pinned = job.spelledAlike(entries(file, job.spell(""), faults));
    faults.addAll(pinned.faults());
    if (!faults.isEmpty()) {
      String list = faults.stream().map(Explanation::oneLine).collect(joining("\n- "));
      throw new IllegalArgumentException(
          "Invaract can't start: %s names %s, which can't be used:\n- %s"
              .formatted(VARIABLE, Explanation.oneLine(file), list));
    }
    // No value is shown, because a location or a variable may hold a secret.
    for (String key : job.differingFrom(pinned)) {
      String name = Explanation.oneLine(job.spell(key));
      LOG.warn("Invaract ignores the job's {}, which {} pins to another value", name, VARIABLE);
    }
    return job.pinnedTo(pinned);
  }

  private static Map<String, String> entries(String file, String prefix, List<String> faults) {
    Map<String, String> lines;
    try {
      lines = PropertiesFiles.parse(TextFiles.read(TextFiles.LOCAL, file), file);
    } catch (InvalidFileException e) {
      e.problems().forEach(problem -> faults.add(problem.toString()));
      return Map.of();
    }
    Map<String, String> entries = new TreeMap<>();
    lines.forEach(
        (typed, text) -> {
          String key = typed.startsWith(prefix) ? typed.substring(prefix.length()) : typed;
          String value = QUOTED.matcher(text).replaceFirst("$2");
          if (value.equals(text) && TRAILING_COMMENT.matcher(text).find()) {
            faults.add(typed + " is followed by a comment, which needs a line of its own");
          } else if (!value.equals(entries.computeIfAbsent(key, unused -> value))) {
            faults.add(prefix + key + " is set twice, with and without its prefix");
          }
        });
    return entries;
  }
}
