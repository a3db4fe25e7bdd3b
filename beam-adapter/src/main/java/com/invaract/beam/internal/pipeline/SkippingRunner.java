package com.invaract.beam.internal.pipeline;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;

/** Runs nothing, as {@code checkOnly} asks. */
public final class SkippingRunner extends PipelineRunner<PipelineResult> {
  /** Called by Beam. */
  public static SkippingRunner fromOptions(PipelineOptions unused) {
    return new SkippingRunner();
  }

  @Override
  public PipelineResult run(Pipeline pipeline) {
    return new SkippedResult();
  }
}
