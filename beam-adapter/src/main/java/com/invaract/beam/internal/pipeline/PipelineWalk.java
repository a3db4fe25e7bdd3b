package com.invaract.beam.internal.pipeline;

import static java.util.Objects.requireNonNull;

import com.invaract.beam.internal.graph.PipelineGraph;
import com.invaract.beam.internal.graph.PipelineStep;
import com.invaract.beam.internal.graph.RowShape;
import com.invaract.beam.internal.graph.StepOutput;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.io.KnownIos;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.shape.AppliedShape;
import com.invaract.beam.internal.shape.KnownShapes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.runners.TransformHierarchy.Node;

/** Visits each transform of a pipeline once. The outermost composite that is a known IO wins. */
public final class PipelineWalk extends Pipeline.PipelineVisitor.Defaults {
  private final PipelineGraph graph = new PipelineGraph();
  private final KnownIos ios = new KnownIos();

  /** The composite that the walk is in. A read may have a write on top, for its dead letters. */
  private final Deque<WholeComposite> open = new ArrayDeque<>();

  /** The writes inside a read wait here, because the read must be added to the graph first. */
  private final List<WholeComposite> finished = new ArrayList<>();

  /** The composites of Beam's that only configure an IO, once that IO has been seen in them. */
  private final Set<Node> wrappers = new HashSet<>();

  private PipelineWalk() {}

  public static PipelineGraph graphOf(Pipeline pipeline) {
    PipelineWalk walk = new PipelineWalk();
    pipeline.traverseTopologically(walk);
    return walk.graph;
  }

  @Override
  public CompositeBehavior enterCompositeTransform(Node node) {
    if (!node.isRootNode() && (open.isEmpty() || open.getFirst().reads())) {
      Optional<StepRole> io = open.isEmpty() ? ios.roleOf(node) : ios.writeOf(node);
      if (io.isPresent()) {
        enclosingOfBeam(node).stream()
            .filter(parent -> KnownIos.wrapsIo(Reflected.of(parent.getTransform())))
            .forEach(wrappers::add);
      }
      io.or(() -> open.isEmpty() ? CoreTransforms.roleOf(node) : Optional.empty())
          .ifPresent(
              role -> open.push(new WholeComposite(node, applied(node).getFullName(), role)));
    }
    return CompositeBehavior.ENTER_TRANSFORM;
  }

  @Override
  public void visitPrimitiveTransform(Node node) {
    // It only marks its input as a view, which the steps that use the view take directly.
    if (Reflected.of(node.getTransform()).is("transforms.View$CreatePCollectionView")) {
      return;
    }
    if (!open.isEmpty()) {
      open.getFirst().absorb(node);
      return;
    }
    graph.add(
        new PipelineStep(
            applied(node).getFullName(),
            ios.roleOf(node).orElseGet(() -> roleOfOther(node)),
            JavaCollection.all(node.getInputs().values()),
            JavaCollection.all(node.getOutputs().values())));
    describe(node);
  }

  @Override
  public void leaveCompositeTransform(Node node) {
    if (open.isEmpty()) {
      describe(node);
    } else if (open.getFirst().node.equals(node)) {
      finished.add(0, open.pop());
      if (open.isEmpty()) {
        finished.forEach(composite -> graph.add(composite.toStep()));
        finished.clear();
      }
    }
  }

  private void describe(Node node) {
    if (node.isRootNode() || node.getOutputs().size() != 1) {
      return;
    }
    List<StepOutput> inputs = JavaCollection.all(node.getInputs().values());
    StepOutput output = JavaCollection.all(node.getOutputs().values()).get(0);
    if (!inputs.isEmpty() && !inputs.contains(output)) {
      KnownShapes.of(Reflected.of(node.getTransform()))
          .map(
              shape ->
                  new RowShape(
                      inputs,
                      plans -> shape.apply(new AppliedShape(node, plans, output.columns()))))
          .ifPresent(shape -> graph.describe(output, shape));
    }
  }

  /** The transform that the user applied, of which Beam may have made this node a part. */
  private static Node applied(Node node) {
    List<Node> beams = enclosingOfBeam(node);
    return beams.isEmpty() ? node : beams.get(beams.size() - 1);
  }

  private StepRole roleOfOther(Node node) {
    // A wrapper's own steps only convert rows and count errors. Its IO is a step of its own.
    if (enclosingOfBeam(node).stream().anyMatch(wrappers::contains)) {
      return new StepRole.Bookkeeping();
    }
    return CoreTransforms.givesNoRows(applied(node))
        ? new StepRole.SideEffect()
        : new StepRole.Compute();
  }

  /** The composites of Beam's own around a node, from the inside out to the first of the user's. */
  private static List<Node> enclosingOfBeam(Node node) {
    List<Node> enclosing = new ArrayList<>();
    for (Node parent = node.getEnclosingNode();
        isBeams(parent);
        parent = parent.getEnclosingNode()) {
      enclosing.add(parent);
    }
    return enclosing;
  }

  /** {@code PTransform.compose} makes a class of Beam's around the user's own steps. */
  private static boolean isBeams(Node node) {
    String name = node.isRootNode() ? "" : requireNonNull(node.getTransform()).getClass().getName();
    return name.startsWith("org.apache.beam.sdk.") && !name.contains(".transforms.PTransform$");
  }
}
