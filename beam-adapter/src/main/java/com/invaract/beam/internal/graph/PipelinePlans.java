package com.invaract.beam.internal.graph;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SqlFunction;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Builds the relational plan of each write. Writes share the nodes of the steps that they share.
 */
public final class PipelinePlans {
  private final PipelineGraph graph;
  private final Function<StepRole.Source, List<Read>> reads;
  private final Map<StepOutput, Rel> plans = new HashMap<>();

  public PipelinePlans(PipelineGraph graph, Function<StepRole.Source, List<Read>> reads) {
    this.graph = graph;
    this.reads = reads;
  }

  /** The rows that a write stores in these columns. */
  public WritePlan of(PipelineStep write, Destination destination, List<Member> columns) {
    List<Rel> inputs = write.inputs().stream().map(this::of).toList();
    if (!destination.storesRowsAsGiven() || inputs.size() != 1) {
      return new WritePlan(opaque(write.name(), inputs, columns));
    }
    List<String> given = inputs.get(0).columns().stream().map(Member::name).toList();
    List<Expr> values = new ArrayList<>();
    for (Member column : columns) {
      int index = given.indexOf(column.name());
      boolean isCopied = index >= 0 && column.nullable();
      values.add(stored(column, isCopied ? List.of(new Expr.Column(index)) : List.of()));
    }
    return new WritePlan(new Rel(new Step.Project(values), inputs, columns));
  }

  /** A column is never null if the write's schema says so, or if the field that it copies isn't. */
  private static Expr stored(Member column, List<Expr> copied) {
    Set<CallProperty> known =
        !column.nullable()
            ? Set.of(CallProperty.NEVER_NULL)
            : copied.isEmpty() ? Set.of() : Set.of(CallProperty.NULL_ONLY_FROM_NULL);
    return new Expr.Call(SqlFunction.of(Op.OTHER), copied, List.of(), column.type(), known, "");
  }

  /** Does not recurse, because a pipeline may be any number of steps deep. */
  private Rel of(StepOutput wanted) {
    Deque<StepOutput> pending = new ArrayDeque<>(List.of(wanted));
    while (!pending.isEmpty()) {
      StepOutput output = pending.peek();
      List<StepOutput> unplanned =
          inputsOf(output).stream().filter(input -> !plans.containsKey(input)).toList();
      if (unplanned.isEmpty()) {
        pending.pop();
        if (!plans.containsKey(output)) {
          plans.put(output, plan(output));
        }
      }
      unplanned.forEach(pending::push);
    }
    return planned(wanted);
  }

  private List<StepOutput> inputsOf(StepOutput output) {
    RowShape shape = graph.shape(output);
    if (shape != null) {
      return shape.inputs();
    }
    PipelineStep step = graph.producer(output);
    return step.role() instanceof StepRole.Source ? List.of() : step.inputs();
  }

  private Rel plan(StepOutput output) {
    List<Rel> inputs = inputsOf(output).stream().map(this::planned).toList();
    RowShape shape = graph.shape(output);
    if (shape != null) {
      return shape.plan().apply(inputs);
    }
    PipelineStep step = graph.producer(output);
    return step.role() instanceof StepRole.Source source
        ? new Rel(new Step.Scan(reads.apply(source)), List.of(), output.columns())
        : opaque(step.name(), inputs, output.columns());
  }

  private Rel planned(StepOutput output) {
    return requireNonNull(plans.get(output));
  }

  /**
   * Opaque steps that all hang on one node become one node, so that each write's check doesn't walk
   * it again.
   */
  private static Rel opaque(String name, List<Rel> inputs, List<Member> columns) {
    List<Rel> above =
        inputs.stream()
            .map(
                input ->
                    input.step() instanceof Step.Opaque && input.inputs().size() == 1
                        ? input.input()
                        : input)
            .distinct()
            .toList();
    return new Rel(new Step.Opaque(name), above, columns);
  }
}
