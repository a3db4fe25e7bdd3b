package com.invaract.sparkadapter.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a script of {@link StepJob}'s steps in one spark-submit, and compares their outcomes. */
public final class StepScript {
  private StepScript() {}

  /**
   * Each line is {@code step => outcome}. The outcome is {@code passes}, the types of the findings,
   * or the rows of a SELECT. {@code $D} stands for the folder.
   *
   * @return the job's output
   */
  public static String verify(
      Path folder, List<String> classpath, List<String> options, String script) throws Exception {
    List<String> lines =
        script.replace("$D", folder.toString()).lines().filter(line -> !line.isBlank()).toList();
    List<String> steps =
        lines.stream().map(line -> line.substring(0, line.lastIndexOf(" => "))).toList();
    List<String> arguments = new ArrayList<>(options);
    arguments.addAll(List.of("--class", StepJob.class.getName(), "spark-internal"));
    arguments.addAll(steps);
    List<String> withJob = new ArrayList<>(classpath);
    withJob.add(
        Path.of(StepJob.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString());

    try (Jvm job = Jvm.submit(folder, withJob, arguments)) {
      assertThat(job.status()).as(job.output()).isZero();
      List<String> outcomes = new ArrayList<>();
      for (String line : job.output().lines().toList()) {
        if (line.startsWith(StepJob.OUTCOME)) {
          outcomes.add(
              steps.get(outcomes.size()) + " => " + line.substring(StepJob.OUTCOME.length()));
        }
      }
      assertThat(outcomes).as(job.output()).containsExactlyElementsOf(lines);
      return job.output();
    }
  }
}
