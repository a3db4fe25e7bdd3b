package com.invaract.sparkadapter.internal.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Lazy;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.plan.PlanTranslator;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.provenance.SourceTrace;
import com.invaract.sparkadapter.internal.provenance.SourceTracer;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.InsertedCasts;
import com.invaract.sparkadapter.internal.statement.StoredRowChange;
import com.invaract.sparkadapter.internal.statement.StoredRows;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.facts.InsertedCast;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Describes a change in the core's terms. */
record WriteFacts(Provenance provenance, SourceTracer origins) {
  Write of(Change change) {
    WritePayload content = change.content();
    if (content instanceof WritePayload.Rows rows) {
      // No columns are compared for an undeclared target, so its database isn't asked for them.
      boolean isJudged =
          provenance.run().isDryRun() || provenance.run().roles().isOutput(change.target());
      StoredRows stored = StoredRows.of(isJudged ? rows : rows.into(Optional::empty));
      Supplier<WritePlan> jobLogic = new Lazy<>(() -> origins.logic(rows.given()));
      return write(
          change,
          change.operation(),
          stored.schema(),
          rows.insertion().byPosition(),
          origins.sourcesOnce(rows.query()),
          stored.isAsGiven() ? jobLogic : new Lazy<>(() -> origins.logic(stored.plan())),
          jobLogic,
          change.replacesAllRows()
              ? new TableFills(stored.fills().omitted(), List.of(), () -> false, true)
              : stored.fills());
    }
    if (content instanceof WritePayload.RowChange rows) {
      return write(
          change,
          change.operation(),
          rows.schema(),
          List.of(),
          origins.sources(rows.plan().queries()),
          new Lazy<>(() -> origins.logic(StoredRowChange.plan(rows))),
          new Lazy<>(() -> origins.logic(rows.plan())),
          StoredRowChange.fills(rows, origins.datasets()));
    }
    if (content instanceof WritePayload.Altered altered) {
      return altered(change, altered);
    }
    if (content instanceof WritePayload.RewrittenRowChange rows) {
      return write(
          change,
          rows.schema(),
          origins.sources(List.of(rows.query())),
          () -> logic(origins.opaque(change.command(), rows.query().schema())));
    }
    if (content instanceof WritePayload.Kept kept) {

      return write(
          change,
          kept.schema(),
          Sources.NONE,
          () -> PlanTranslator.unchanged(kept.schema(), List.of()));
    }
    if (content instanceof WritePayload.Adopted files) {
      return write(
          change,
          SparkTypes.members(files.schema()),
          Sources.NONE,
          () ->
              logic(origins.opaque("files that " + change.command() + " adopts", files.schema())));
    }
    if (content instanceof WritePayload.Moved moved) {
      return moved(change, moved);
    }
    return write(
        change, List.of(), Sources.NONE, () -> PlanTranslator.unchanged(List.of(), List.of()));
  }

  private static List<InsertedCast> casts(WritePayload content) {
    if (content instanceof WritePayload.Rows rows) {
      return InsertedCasts.of(rows);
    }
    return content instanceof WritePayload.RowChange rows ? InsertedCasts.of(rows) : List.of();
  }

  private static Write altered(Change change, WritePayload.Altered table) {
    Set<String> old = new HashSet<>();
    table.formerly().forEach(column -> old.add(column.name()));
    table.added().forEach(field -> old.remove(field.path()));
    Map<Boolean, List<Member>> isOld =
        table.schema().stream().collect(partitioningBy(column -> old.contains(column.name())));
    return write(
        change,
        change.operation(),
        table.schema(),
        List.of(),
        Sources.NONE,
        new Lazy<>(() -> PlanTranslator.renamed(table.formerly(), table.schema())),
        new Lazy<>(
            () ->
                PlanTranslator.unchanged(
                    requireNonNull(isOld.get(true)), requireNonNull(isOld.get(false)))),
        new TableFills(List.of(), table.added(), new Lazy<>(table.hasRows()::getAsBoolean)::get));
  }

  private Write moved(Change change, WritePayload.Moved moved) {
    List<Member> schema = SparkTypes.members(moved.schema());
    SourceTrace rows = origins.stored(moved.from(), moved.schema());
    if (provenance.isScratch(moved.from())) {
      // Staging a table and renaming it into place is one way to write it.
      return write(change, Operation.WRITE, schema, List.of(), rows.sources(), () -> logic(rows));
    }
    boolean sameRows =
        provenance.run().roles().isOutput(moved.from())
            && moved.from().location().equals(change.target().location());
    return write(
        change,
        schema,
        rows.sources(),
        () -> sameRows ? PlanTranslator.unchanged(schema, List.of()) : logic(rows));
  }

  private static WritePlan logic(SourceTrace trace) {
    return new WritePlan(trace.plans().get(0));
  }

  private static Write write(
      Change change, List<Member> schema, Sources sources, Supplier<WritePlan> logic) {
    return write(change, change.operation(), schema, List.of(), sources, logic);
  }

  private static Write write(
      Change change,
      Operation operation,
      List<Member> schema,
      List<Write.Placement> byPosition,
      Sources sources,
      Supplier<WritePlan> logic) {
    Supplier<WritePlan> once = new Lazy<>(logic);
    return write(change, operation, schema, byPosition, sources, once, once, TableFills.NONE);
  }

  private static Write write(
      Change change,
      Operation operation,
      List<Member> schema,
      List<Write.Placement> byPosition,
      Sources sources,
      Supplier<WritePlan> logic,
      Supplier<WritePlan> jobLogic,
      TableFills fills) {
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
        logic,
        jobLogic,
        fills,
        change.bounds(),
        () -> casts(change.content()));
  }
}
