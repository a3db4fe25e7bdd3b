package com.invaract.beam.internal.pipeline;

import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.beam.sdk.coders.VoidCoder;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;

/** The transforms of Beam's core whose inner steps would give a wrong picture of them. */
final class CoreTransforms {
  private static final Map<String, StepRole> ROLES =
      Map.of(
          "transforms.Create$Values", new StepRole.OpaqueSource(),
          // These two start a step with a Create of their own, which brings in no data.
          "transforms.Combine$Globally", new StepRole.Compute(),
          "transforms.Reify$ReifyViewInGlobalWindow", new StepRole.Compute(),
          "testing.PAssert$GroupThenAssert", new StepRole.Bookkeeping(),
          "testing.PAssert$GroupThenAssertForSingleton", new StepRole.Bookkeeping(),
          "testing.PAssert$OneSideInputAssert", new StepRole.Bookkeeping());

  private CoreTransforms() {}

  /** Empty for a composite whose inner steps decide. */
  static Optional<StepRole> roleOf(Node composite) {
    return Reflected.of(composite.getTransform()).lookUp(ROLES);
  }

  /** Whether the user applied a function whose only output is {@code Void}. */
  static boolean givesNoRows(Node applied) {
    return Stream.of("ParDo$SingleOutput", "ParDo$MultiOutput", "MapElements", "FlatMapElements")
            .anyMatch(name -> Reflected.of(applied.getTransform()).is("transforms." + name))
        && applied.getOutputs().values().stream()
            .allMatch(output -> output.getCoder() instanceof VoidCoder);
  }
}
