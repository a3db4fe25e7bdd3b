package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.graph.PipelineGraph;
import com.invaract.beam.internal.graph.PipelineStep;
import com.invaract.beam.internal.graph.StepOutput;
import com.invaract.beam.internal.graph.StepRole;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Visits each transform of a pipeline once. The outermost composite that is a known IO wins. */
final class PortableWalk {
  private record CollectionId(String id) implements StepOutput {}

  private static final String TRANSFORMS = "apache_beam.transforms.";

  /** The transforms of Beam's core whose inner steps would give a wrong picture of them. */
  private static final Map<String, StepRole> CORE_ROLES =
      Map.of(
          TRANSFORMS + "core.Create",
          new StepRole.OpaqueSource(),
          // These two start a step with a Create of their own, which brings in no data.
          TRANSFORMS + "core.CombineGlobally",
          new StepRole.Compute(),
          TRANSFORMS + "combiners.Top.Of",
          new StepRole.Compute(),
          // With a threshold, it has a last step that only counts failures.
          TRANSFORMS + "core._ExceptionHandlingWrapper",
          new StepRole.Compute(),
          "apache_beam.testing.util.assert_that.<locals>.AssertThat",
          new StepRole.Bookkeeping());

  private final PipelineGraph graph = new PipelineGraph();
  private final Set<String> produced = new HashSet<>();

  private PortableWalk() {}

  static PipelineGraph graphOf(JsonNode request) {
    PortableWalk walk = new PortableWalk();
    PortableTransform.roots(request).stream()
        .flatMap(root -> root.parts().stream())
        .forEach(transform -> walk.visit(transform, null));
    return walk.graph;
  }

  /**
   * Parts come in the order in which they were applied, so each follows those that feed it.
   *
   * @param applied the name of the transform that the user applied, if Beam put this one inside it
   */
  private void visit(PortableTransform transform, @Nullable String applied) {
    String name = applied == null ? transform.name() : applied;
    Optional<StepRole> role =
        PythonIos.roleOf(transform).or(() -> Optional.ofNullable(CORE_ROLES.get(transform.type())));
    List<PortableTransform> parts = transform.parts();
    if (role.isPresent()) {
      add(name, role.get(), transform);
    } else if (!parts.isEmpty()) {
      parts.forEach(part -> visit(part, transform.isBeams() ? name : null));
    } else if (!returnsItsInput(transform)) {
      add(name, new StepRole.Compute(), transform);
    }
  }

  private boolean returnsItsInput(PortableTransform transform) {
    return !transform.outputs().isEmpty() && produced.containsAll(transform.outputs());
  }

  /** An inner step may have a side input of its own, or an output that a later step takes. */
  private void add(String name, StepRole role, PortableTransform transform) {
    Set<String> inputs = new LinkedHashSet<>();
    Set<String> outputs = new LinkedHashSet<>();
    for (PortableTransform part : transform.withAllParts().toList()) {
      inputs.addAll(part.inputs());
      part.outputs().stream().filter(produced::add).forEach(outputs::add);
    }
    inputs.removeAll(outputs);
    graph.add(new PipelineStep(name, role, collections(inputs), collections(outputs)));
  }

  private static List<StepOutput> collections(Set<String> ids) {
    return ids.stream().<StepOutput>map(CollectionId::new).toList();
  }
}
