package com.invaract.beam;

import static java.util.Objects.requireNonNullElse;

import com.invaract.beam.internal.pipeline.SkippingRunner;
import com.invaract.beam.internal.run.BeamSettings;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/**
 * Checks a pipeline against its contract, and then hands it to the runner that {@code
 * --invaractDelegate} names. Select it with {@code --runner=Invaract}.
 */
public final class InvaractRunner extends PipelineRunner<PipelineResult> {
  private static final String DEFAULT_DELEGATE = "DirectRunner";

  private final InvaractOptions options;
  private final BeamSettings settings;

  private final PipelineRunner<? extends PipelineResult> delegate;

  private InvaractRunner(InvaractOptions options) {
    this.options = options;
    this.settings = InvaractBeam.settingsOf(options);
    // A runner may set options that the pipeline is then built by, so it is made now. Under
    // checkOnly it is not made at all, so that a runner for a cloud asks nothing of its services.
    this.delegate =
        settings.isCheckOnly()
            ? SkippingRunner.fromOptions(options)
            : asDelegate(() -> PipelineRunner.fromOptions(options));
  }

  /** Called by Beam. */
  public static InvaractRunner fromOptions(PipelineOptions options) {
    return new InvaractRunner(options.as(InvaractOptions.class));
  }

  /**
   * Runs nothing of a pipeline that is rejected.
   *
   * @throws com.invaract.verification.ContractViolationException if the pipeline breaks its
   *     contract
   */
  @Override
  public PipelineResult run(Pipeline pipeline) {
    InvaractBeam.check(pipeline, options, settings, delegateName());
    return settings.isCheckOnly()
        ? delegate.run(pipeline)
        : asDelegate(() -> delegate.run(pipeline));
  }

  /** The options name this runner again afterwards, or their next pipeline would go unchecked. */
  private <T> T asDelegate(Supplier<T> action) {
    Class<? extends PipelineRunner<?>> runner;
    try {
      runner = PipelineOptionsFactory.fromArgs("--runner=" + delegateName()).create().getRunner();
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "Invaract can't start: --invaractDelegate names no runner. " + e.getMessage(), e);
    }
    if (runner.equals(InvaractRunner.class)) {
      throw new IllegalArgumentException(
          "Invaract can't start: --invaractDelegate must name the runner that runs the pipeline, such as "
              + DEFAULT_DELEGATE);
    }
    options.setRunner(runner);
    try {
      return action.get();
    } finally {
      options.setRunner(InvaractRunner.class);
    }
  }

  private String delegateName() {
    return requireNonNullElse(options.getInvaractDelegate(), DEFAULT_DELEGATE);
  }
}
