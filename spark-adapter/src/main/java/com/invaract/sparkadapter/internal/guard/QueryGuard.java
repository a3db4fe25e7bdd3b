package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Lazy;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.guard.GuardPlan.Handling;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.facts.CheckProof;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.KeepAnalyzedQuery;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;

/** Guards a write of a query's rows. */
final class QueryGuard {
  private final LogicalPlan command;
  private final Change change;
  private final GuardPlan guard;
  private final DatasetResolver datasets;
  private final LogicalPlan query;
  private final List<RowChecks.Value> columns;
  private final List<RowCheck> checks;

  QueryGuard(LogicalPlan command, Change change, GuardPlan guard, DatasetResolver datasets) {
    WritePayload.Rows rows = (WritePayload.Rows) change.content();
    this.command = command;
    this.change = change;
    this.guard = guard;
    this.datasets = datasets;
    // What was checked may be a copy, with the same columns and its CTEs inlined.
    this.query = command.children().isEmpty() ? rows.query() : command.children().head();
    this.columns = guard.columns(rows);
    this.checks = guard.checks(columns);
  }

  GuardedCommand guarded() {
    if (command instanceof WriteToStream) {
      return new GuardedCommand(over(stream()), null);
    }
    List<CheckProof> proofs = UnguardableChecks.runnable(change, guard, columns);
    boolean judges = !proofs.isEmpty() || has(Handling.TOLERATE) || has(Handling.DIVERT);
    boolean checksFirst = has(Handling.REJECT) && !isTakenBack();
    LogicalPlan rejecting = rejecting(query);
    if (!judges && !checksFirst) {
      return new GuardedCommand(over(counting(rejecting)), null);
    }
    Precheck precheck = new Precheck(guard, datasets);
    if (IgnoredWrites.includes(command, change, datasets)) {
      // If the target goes meanwhile, the write finds no rows in the store, and fails.
      return new GuardedCommand(over(precheck.keep(query, false)), null);
    }
    if (BareScan.is(query) && !has(Handling.DIVERT)) {
      if (checksFirst) {
        precheck.scan((GuardedRows) rejecting);
      }
      if (judges) {
        precheck.judgeBy(() -> judge(query, OptionalLong.empty(), proofs));
      }
      return new GuardedCommand(over(counting(rejecting)), precheck);
    }
    if (has(Handling.DIVERT)) {
      return diverting(precheck, proofs);
    }
    KeptRows kept = precheck.keep(rejecting, judges);
    if (judges) {
      precheck.judgeBy(() -> judge(kept.detached(), OptionalLong.of(kept.store().count()), proofs));
    }
    return new GuardedCommand(over(counting(kept)), precheck);
  }

  private GuardedCommand diverting(Precheck precheck, List<CheckProof> proofs) {
    Expression violations = QuarantineWriter.violations(guard.among(checks, Handling.DIVERT));
    KeptRows kept =
        precheck.keep(CatalystExpressions.withColumn(query, violations, "violations"), true);
    precheck.judgeBy(
        () -> judge(Diversion.remaining(kept.detached()), OptionalLong.empty(), proofs));
    precheck.divert(
        new Diversion(
            guard,
            kept.detached(),
            columns,
            new TargetReader(command, change, datasets).options(),
            new CheckQueries(datasets.session())));
    return new GuardedCommand(over(counting(Diversion.remaining(kept))), precheck);
  }

  private RowsJudge.Judgement judge(LogicalPlan rows, OptionalLong count, List<CheckProof> proofs) {
    WrittenRows written =
        new WrittenRows(
            rows,
            columns,
            any -> Optional.of(CatalystExpressions.TRUE),
            new Lazy<>(
                () -> new StayingRows(command, change, guard, datasets).beside(rows, columns)),
            count,
            false);
    return new RowsJudge(guard, List.of(query), datasets).judge(written, proofs);
  }

  /** A tolerance holds for each batch, which is held back until its bad rows are counted. */
  private LogicalPlan stream() {
    BadRowTally tally = new BadRowTally(datasets.session().sparkContext());
    List<RowCheck> tolerated = guard.among(checks, Handling.TOLERATE);
    Function<RowCheck, BadRowHandler> rejection = new Rejections(guard).inTasks();
    boolean holdsBack = !tolerated.isEmpty() || (has(Handling.REJECT) && !isAtomic());
    return GuardedRows.of(
        checks,
        check ->
            guard.handling(check) == Handling.COUNT || tolerated.contains(check)
                ? new BadRowCounter(tally, check)
                : rejection.apply(check),
        query,
        holdsBack
            ? Optional.of(new HeldBatches(tally, tolerated, new Rejections(guard)))
            : Optional.empty());
  }

  private LogicalPlan rejecting(LogicalPlan rows) {
    return GuardedRows.of(
        guard.among(checks, Handling.REJECT),
        new Rejections(guard).inTasks(),
        rows,
        Optional.empty());
  }

  private LogicalPlan counting(LogicalPlan rows) {
    if (!has(Handling.COUNT)) {
      return rows;
    }
    BadRowTally tally = new BadRowTally(datasets.session().sparkContext());
    return GuardedRows.of(
        guard.among(checks, Handling.COUNT),
        check -> new BadRowCounter(tally, check),
        rows,
        Optional.empty());
  }

  @SuppressWarnings("ReferenceEquality")
  private LogicalPlan over(LogicalPlan rows) {
    if (rows == query) {
      return command;
    }
    LogicalPlan rewritten = TreeNodes.with(command, query, rows);
    // Delta and JDBC tables are written from a second copy of the query.
    return rewritten instanceof KeepAnalyzedQuery keeps
        ? (LogicalPlan) keeps.storeAnalyzedQuery()
        : rewritten;
  }

  /** An output that is to be restored needs its rejection on the driver, ahead of the write. */
  private boolean isTakenBack() {
    return isAtomic() && !guard.run().restores(change.target());
  }

  private boolean isAtomic() {
    return Atomicity.holds(command, change, datasets);
  }

  private boolean has(Handling handling) {
    return checks.stream().anyMatch(check -> guard.handling(check) == handling);
  }
}
