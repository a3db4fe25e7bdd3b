package com.invaract.beam;

import java.util.List;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsRegistrar;
import org.apache.beam.sdk.runners.PipelineRunnerRegistrar;

/**
 * Tells Beam of {@link InvaractRunner} and {@link InvaractOptions}, through {@code ServiceLoader}.
 */
public final class InvaractRegistrar implements PipelineRunnerRegistrar, PipelineOptionsRegistrar {
  /** Called by Beam. */
  public InvaractRegistrar() {}

  @Override
  public Iterable<Class<? extends PipelineRunner<?>>> getPipelineRunners() {
    return List.of(InvaractRunner.class);
  }

  @Override
  public Iterable<Class<? extends PipelineOptions>> getPipelineOptions() {
    return List.of(InvaractOptions.class);
  }
}
