package com.invaract.beam;

import com.invaract.beam.internal.pipeline.BeamFiles;
import com.invaract.beam.internal.pipeline.PipelineWalk;
import com.invaract.beam.internal.pipeline.SkippingRunner;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.run.BeamEngine;
import com.invaract.beam.internal.run.BeamSdk;
import com.invaract.beam.internal.run.BeamSettings;
import com.invaract.beam.internal.run.PipelineCheck;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.ApplicationNameOptions;
import org.apache.beam.sdk.util.ReleaseInfo;

/** Checks a pipeline from its own code, for a job that can't use {@link InvaractRunner}. */
public final class InvaractBeam {
  /** What Beam makes of the application's name when a job is given none. */
  private static final Pattern GENERATED_JOB_NAME = Pattern.compile(".*-\\d{10}-\\p{XDigit}{1,8}");

  private InvaractBeam() {}

  /**
   * Checks the whole pipeline under its {@link InvaractOptions}. Call it once, just before {@code
   * run()}. With {@code checkOnly}, that {@code run()} then returns as done and runs nothing.
   *
   * @throws com.invaract.verification.ContractViolationException if the pipeline breaks its
   *     contract
   * @throws IllegalArgumentException if the options can't be used
   */
  public static void verify(Pipeline pipeline) {
    InvaractOptions options = pipeline.getOptions().as(InvaractOptions.class);
    BeamSettings settings = settingsOf(options);
    check(pipeline, options, settings, options.getRunner().getSimpleName());
    if (settings.isCheckOnly()) {
      options.setRunner(SkippingRunner.class);
    }
  }

  static void check(
      Pipeline pipeline, InvaractOptions options, BeamSettings settings, String runner) {
    String jobName =
        GENERATED_JOB_NAME.matcher(options.getJobName()).matches()
            ? options.as(ApplicationNameOptions.class).getAppName()
            : options.getJobName();
    String version = ReleaseInfo.getReleaseInfo().getVersion();
    PipelineCheck.run(
        new BeamEngine(settings, new BeamFiles(), version, jobName, runner),
        () -> PipelineWalk.graphOf(pipeline));
  }

  static BeamSettings settingsOf(InvaractOptions options) {
    Reflected getters = Reflected.of(options);
    Map<String, String> given = new HashMap<>();
    for (String key : BeamSettings.KEYS) {
      String getter = BeamSdk.JAVA.spell(key).replace("--invaract", "getInvaract");
      if (getters.has(getter)) {
        getters.call(getter).text().ifPresent(value -> given.put(key, value));
      }
    }
    return BeamSettings.of(BeamSdk.JAVA, given, System.getenv());
  }
}
