package com.invaract.beam.internal.pipeline;

import com.invaract.beam.internal.graph.PipelineStep;
import com.invaract.beam.internal.graph.StepOutput;
import com.invaract.beam.internal.graph.StepRole;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.runners.TransformHierarchy;

/** A composite, such as an IO, that is one step with all the steps that it expands to. */
final class WholeComposite {
  final TransformHierarchy.Node node;
  private final String name;
  private final StepRole role;
  private final Set<StepOutput> inputs;
  private final Set<StepOutput> outputs = new LinkedHashSet<>();

  WholeComposite(TransformHierarchy.Node node, String name, StepRole role) {
    this.node = node;
    this.name = name;
    this.role = role;
    this.inputs = new LinkedHashSet<>(JavaCollection.all(node.getInputs().values()));
  }

  boolean reads() {
    return role instanceof StepRole.Source || role instanceof StepRole.OpaqueSource;
  }

  /** An inner step may have a side input of its own, or give its bad records to a handler. */
  void absorb(TransformHierarchy.Node inner) {
    JavaCollection.all(inner.getInputs().values()).stream()
        .filter(input -> !outputs.contains(input))
        .forEach(inputs::add);
    outputs.addAll(JavaCollection.all(inner.getOutputs().values()));
  }

  PipelineStep toStep() {
    return new PipelineStep(name, role, List.copyOf(inputs), List.copyOf(outputs));
  }
}
