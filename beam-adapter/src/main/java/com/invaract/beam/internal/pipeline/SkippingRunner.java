package com.invaract.beam.internal.pipeline;

import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.PipelineRunner;
import org.apache.beam.sdk.options.PipelineOptions;

/** Runs nothing, as {@code checkOnly} asks. */
public final class SkippingRunner extends PipelineRunner<PipelineResult> {
  /** Called by Beam. */
  public static SkippingRunner fromOptions(PipelineOptions options) {
    // Beam validates a pipeline ahead of any runner, and BigQueryIO then asks for a place that is
    // never used here.
    if (options.getTempLocation() == null) {
      options.setTempLocation(System.getProperty("java.io.tmpdir"));
    }
    return new SkippingRunner();
  }

  @Override
  public PipelineResult run(Pipeline pipeline) {
    return new SkippedResult();
  }
}
