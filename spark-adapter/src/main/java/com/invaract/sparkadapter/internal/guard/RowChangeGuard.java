package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Lazy;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.guard.GuardPlan.Handling;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import com.invaract.sparkadapter.internal.statement.AssignmentRewriter;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.V2Assignments;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.facts.CheckProof;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Guards a MERGE or UPDATE. */
record RowChangeGuard(
    LogicalPlan command, Change change, GuardPlan guard, DatasetResolver datasets) {
  GuardedCommand guarded() {
    WritePayload.RowChange rows = (WritePayload.RowChange) change.content();
    AssignmentRewriter values = new GuardedValues(guard, rows.plan().target(), reaction());
    LogicalPlan rewritten =
        V2Assignments.areIn(command)
            ? V2Assignments.withValues(command, values)
            : datasets
                .connectors()
                .first(Connector.class, connector -> connector.withValues(command, values))
                .orElseThrow();
    ChangedRows changed = new ChangedRows(rows, guard.names());
    List<RowChecks.Value> columns = GuardedValues.columns(rows.plan());
    List<CheckProof> proofs =
        UnguardableChecks.runnable(change, guard, columns).stream()
            .filter(proof -> changed.assignsAny(proof.check().columns()))
            .toList();
    if (proofs.isEmpty() && guard.among(guard.checks(columns), Handling.TOLERATE).isEmpty()) {
      return new GuardedCommand(rewritten, null);
    }
    Precheck precheck = new Precheck(guard, datasets);
    LogicalPlan source = sourceIn(rewritten, rows.plan());
    KeptRows kept = source == null || BareScan.is(source) ? null : precheck.keep(source, true);
    precheck.judgeBy(
        () ->
            new RowsJudge(guard, rows.plan().queries(), datasets)
                .judge(changed.over(kept == null ? source : kept.detached()), proofs));
    return new GuardedCommand(
        source == null || kept == null ? rewritten : TreeNodes.with(rewritten, source, kept),
        precheck);
  }

  private Function<RowCheck, BadRowHandler> reaction() {
    Supplier<BadRowTally> tally =
        new Lazy<>(() -> new BadRowTally(datasets.session().sparkContext()));
    Function<RowCheck, BadRowHandler> rejection = new Rejections(guard).inTasks();
    return check ->
        guard.handling(check) == Handling.COUNT
            ? new BadRowCounter(tally.get(), check)
            : rejection.apply(check);
  }

  /** What was checked may be a copy, so the source is known by its columns. */
  private static @Nullable LogicalPlan sourceIn(LogicalPlan merge, RowChangePlan plan) {
    LogicalPlan checked = plan.source();
    return checked == null
        ? null
        : IntStream.range(0, merge.productArity())
            .mapToObj(merge::productElement)
            .filter(LogicalPlan.class::isInstance)
            .map(LogicalPlan.class::cast)
            .filter(part -> part.outputSet().equals(checked.outputSet()))
            .findFirst()
            .orElseThrow();
  }
}
