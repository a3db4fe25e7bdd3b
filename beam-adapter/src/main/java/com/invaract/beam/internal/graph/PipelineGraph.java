package com.invaract.beam.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of a pipeline. An SDK's front end adds each step after those that feed it. */
public final class PipelineGraph {
  private final List<PipelineStep> steps = new ArrayList<>();
  private final Map<StepOutput, PipelineStep> producers = new HashMap<>();
  private final Set<StepOutput> consumed = new HashSet<>();
  private final Map<StepOutput, RowShape> shapes = new HashMap<>();

  /** For each output, the nearest one at or above it that is read or is merged from several. */
  private final Map<StepOutput, StepOutput> origins = new HashMap<>();

  public void add(PipelineStep step) {
    Set<StepOutput> above = new HashSet<>();
    for (StepOutput input : step.inputs()) {
      above.add(origin(input));
      consumed.add(input);
    }
    boolean passesOn = above.size() == 1 && !reads(step);
    for (StepOutput output : step.outputs()) {
      producers.put(output, step);
      origins.put(output, passesOn ? above.iterator().next() : output);
    }
    steps.add(step);
  }

  /** Says how an output is computed. A later call replaces an earlier one. */
  public void describe(StepOutput output, RowShape shape) {
    shapes.put(output, shape);
  }

  public List<PipelineStep> steps() {
    return Collections.unmodifiableList(steps);
  }

  /** Whether no step takes any of this one's outputs. */
  public boolean isLast(PipelineStep step) {
    return step.outputs().stream().noneMatch(consumed::contains);
  }

  /** The steps that bring rows in upstream of this one. Chains of other steps cost nothing. */
  public List<PipelineStep> sourcesOf(PipelineStep last) {
    List<PipelineStep> sources = new ArrayList<>();
    Set<StepOutput> seen = new HashSet<>();
    Deque<StepOutput> pending = new ArrayDeque<>(last.inputs());
    while (!pending.isEmpty()) {
      StepOutput origin = origin(pending.poll());
      if (seen.add(origin)) {
        PipelineStep step = producer(origin);
        if (reads(step)) {
          sources.add(step);
        }
        if (!(step.role() instanceof StepRole.Source)) {
          pending.addAll(step.inputs());
        }
      }
    }
    return sources;
  }

  PipelineStep producer(StepOutput output) {
    return requireNonNull(producers.get(output));
  }

  @Nullable RowShape shape(StepOutput output) {
    return shapes.get(output);
  }

  private StepOutput origin(StepOutput output) {
    StepOutput origin = origins.get(output);
    if (origin == null) {
      throw new IllegalArgumentException("a step was added ahead of one that feeds it");
    }
    return origin;
  }

  private static boolean reads(PipelineStep step) {
    return step.inputs().isEmpty()
        || step.role() instanceof StepRole.Source
        || step.role() instanceof StepRole.OpaqueSource;
  }
}
