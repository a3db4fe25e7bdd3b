package com.invaract.beam.internal.graph;

import java.util.List;

/**
 * A primitive transform, or a whole IO with all the steps inside it.
 *
 * @param name the full name of the transform that the user applied, such as {@code Export/Publish}
 * @param inputs the main input first, then any others and the side inputs
 */
public record PipelineStep(
    String name, StepRole role, List<StepOutput> inputs, List<StepOutput> outputs) {
  public PipelineStep {
    inputs = List.copyOf(inputs);
    outputs = List.copyOf(outputs);
  }
}
