package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.plan.PlanTranslator;
import com.invaract.sparkadapter.internal.provenance.Origins;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.provenance.Trace;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Content;
import com.invaract.verification.internal.facts.Operation;
import com.invaract.verification.internal.facts.Sources;
import com.invaract.verification.internal.facts.Write;
import com.invaract.verification.internal.plan.Logic;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Describes a change in the core's terms. */
record WriteFacts(Provenance provenance, Origins origins) {
  Write of(Change change) {
    Content content = change.content();
    if (content instanceof Content.Rows rows) {
      LogicalPlan stored = rows.stored();
      return write(
          change,
          change.operation(),
          SparkTypes.members(Scala.list(stored.output())),
          rows.byPosition(),
          origins.sources(List.of(rows.query())),
          () -> origins.logic(stored));
    }
    if (content instanceof Content.RowChange rows) {
      return write(
          change,
          rows.schema(),
          origins.sources(rows.plan().queries()),
          () -> origins.logic(rows.plan()));
    }
    if (content instanceof Content.RewrittenRowChange rows) {
      return write(
          change,
          rows.schema(),
          origins.sources(List.of(rows.query())),
          () -> logic(origins.opaque(change.command(), rows.query().schema())));
    }
    if (content instanceof Content.Kept kept) {
      List<Member> existing =
          kept.schema().stream().filter(column -> !kept.added().contains(column)).toList();
      return write(
          change,
          kept.schema(),
          Sources.NONE,
          () -> PlanTranslator.unchanged(existing, kept.added()));
    }
    if (content instanceof Content.Adopted files) {
      return write(
          change,
          SparkTypes.members(files.schema()),
          Sources.NONE,
          () ->
              logic(origins.opaque("files that " + change.command() + " adopts", files.schema())));
    }
    if (content instanceof Content.Moved moved) {
      return moved(change, moved);
    }
    return write(
        change, List.of(), Sources.NONE, () -> PlanTranslator.unchanged(List.of(), List.of()));
  }

  private Write moved(Change change, Content.Moved moved) {
    List<Member> schema = SparkTypes.members(moved.schema());
    Trace rows = origins.stored(moved.from(), moved.schema());
    if (provenance.isScratch(moved.from())) {
      // Staging a table and renaming it into place is one way to write it.
      return write(change, Operation.WRITE, schema, List.of(), rows.sources(), () -> logic(rows));
    }
    boolean sameRows =
        provenance.run().declaresOutput(moved.from())
            && moved.from().location().equals(change.target().location());
    return write(
        change,
        schema,
        rows.sources(),
        () -> sameRows ? PlanTranslator.unchanged(schema, List.of()) : logic(rows));
  }

  private static Logic logic(Trace trace) {
    return new Logic(trace.plans().get(0));
  }

  private static Write write(
      Change change, List<Member> schema, Sources sources, Supplier<Logic> logic) {
    return write(change, change.operation(), schema, List.of(), sources, logic);
  }

  private static Write write(
      Change change,
      Operation operation,
      List<Member> schema,
      List<Write.Placement> byPosition,
      Sources sources,
      Supplier<Logic> logic) {
    return new Write(
        operation,
        change.command(),
        change.target(),
        change.saveMode(),
        schema,
        change.partitioning(),
        change.scope(),
        byPosition,
        sources,
        new Once<>(logic));
  }

  private static final class Once<T> implements Supplier<T> {
    private final Supplier<T> build;
    private @Nullable T value;

    Once(Supplier<T> build) {
      this.build = build;
    }

    @Override
    public synchronized T get() {
      if (value == null) {
        value = build.get();
      }
      return value;
    }
  }
}
