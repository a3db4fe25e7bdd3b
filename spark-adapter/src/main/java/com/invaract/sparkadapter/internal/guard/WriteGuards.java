package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.metrics.BadRowCounts;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import com.invaract.sparkadapter.internal.statement.AssignmentRewriter;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.V2Assignments;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.Verifier;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.facts.Operation;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.KeepAnalyzedQuery;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.jspecify.annotations.Nullable;

/** Puts the checks of {@code runtimeDataQuality} into an application's writes. Thread-safe. */
public final class WriteGuards {
  private final Verifier verifier;
  private final boolean onlyCounts;

  /** For each command that was let through: the verdicts that it still needs a guard for. */
  private final WeakIdentityMap<List<Judged>> admitted = new WeakIdentityMap<>();

  private final WeakIdentityMap<Boolean> guardedEarly = new WeakIdentityMap<>();

  public WriteGuards(Verifier verifier, boolean onlyCounts) {
    this.verifier = verifier;
    this.onlyCounts = onlyCounts;
  }

  /** A guarded command, and the rows that must pass once before it may start. */
  public record Guarded(LogicalPlan command, @Nullable GuardedRows beforehand) {}

  /** A change and its verdict. It must not refer to its command, or that could never be freed. */
  public record Judged(Change change, WriteVerdict verdict, CaseSensitivity names) {}

  /** Keeps a statement's verdicts until its commands are guarded. An exempt one has none. */
  public void admit(List<LogicalPlan> commands, List<Judged> writes) {
    for (LogicalPlan command : commands) {
      admitted.put(
          PlanKeys.of(command),
          writes.stream()
              .filter(write -> hasValues(write.change()))
              .filter(write -> commands.size() == 1 || storesRowsOf(command, write.change()))
              .toList());
    }
  }

  public boolean isGuardedEarly(LogicalPlan command) {
    return guardedEarly.get(PlanKeys.of(command)) != null;
  }

  /** As {@link #guard}, for a command that Spark will show to the rules again. */
  public LogicalPlan guardEarly(LogicalPlan command, DatasetResolver datasets) {
    LogicalPlan guarded = guard(command, datasets).command();
    admitted.put(PlanKeys.of(command), List.of());
    guardedEarly.put(PlanKeys.of(command), true);
    return guarded;
  }

  /**
   * A finding for each constraint that is not proved, and that can't be checked on the rows either.
   */
  public List<Violation> outOfReach(Change change, WriteVerdict verdict, CaseSensitivity names) {
    return UnguardableConstraints.beyond(
        change, verdict, new GuardPlan(verifier.declarations(), verdict, names));
  }

  /** Adds the row checks that the command needs. Fails for a write that has no verdict. */
  public Guarded guard(LogicalPlan command, DatasetResolver datasets) {
    List<Judged> writes = admitted.get(PlanKeys.of(command));
    if (writes == null && !Statement.of(command, datasets).effects().isEmpty()) {
      throw new IllegalStateException(
          "The plan was not analyzed by a session that Invaract checks");
    }
    Judged entry = writes == null || writes.isEmpty() ? null : writes.get(0);
    GuardPlan unproved =
        entry == null
            ? null
            : new GuardPlan(verifier.declarations(), entry.verdict(), entry.names());
    if (entry == null || unproved == null || unproved.entries().isEmpty()) {
      return new Guarded(command, null);
    }
    BadRowTally tally = onlyCounts ? new BadRowTally(datasets.session().sparkContext()) : null;
    Function<RowCheck, BadRowHandler> reaction =
        tally == null
            ? unproved::rejection
            : check -> new BadRowCounter(tally, check.entry().field(), check.entry().constraint());
    if (entry.change().content() instanceof WritePayload.RowChange rows) {
      AssignmentRewriter values = new GuardedValues(unproved, rows.plan().target(), reaction);
      return new Guarded(
          V2Assignments.areIn(command)
              ? V2Assignments.withValues(command, values)
              : datasets
                  .connectors()
                  .first(Connector.class, connector -> connector.withValues(command, values))
                  .orElseThrow(),
          null);
    }
    WritePayload.Rows rows = (WritePayload.Rows) entry.change().content();
    List<Expression> guards =
        unproved.checks(rows).stream()
            .<Expression>map(
                check ->
                    new GuardExpression(
                        check.breach(), CatalystExpressions.TRUE, reaction.apply(check)))
            .toList();
    boolean takenBack = onlyCounts || Atomicity.holds(command, entry.change(), datasets);
    boolean isStream = command instanceof WriteToStream;
    // What was checked may be a copy, with the same columns and its CTEs inlined.
    LogicalPlan query = command.children().isEmpty() ? rows.query() : command.children().head();
    GuardedRows guarded =
        new GuardedRows(
            CatalystExpressions.all(guards),
            query,
            isStream && !takenBack ? Optional.of(new HeldBatches()) : Optional.empty());
    LogicalPlan rewritten = TreeNodes.with(command, query, guarded);
    // Delta and JDBC tables are written from a second copy of the query.
    return new Guarded(
        rewritten instanceof KeepAnalyzedQuery keeps
            ? (LogicalPlan) keeps.storeAnalyzedQuery()
            : rewritten,
        takenBack || isStream || IgnoredWrites.includes(command, datasets) ? null : guarded);
  }

  /** Attaches this plan's counts of bad rows to its WRITE event. */
  public void reportCounts(LogicalPlan plan, SparkContext context) {
    if (onlyCounts) {
      TallyLookup.in(plan).ifPresent(tally -> BadRowCounts.attach(plan, tally.totals(context)));
    }
  }

  @SuppressWarnings("ReferenceEquality") // Two inserts of one statement may have equal queries.
  private static boolean storesRowsOf(LogicalPlan command, Change change) {
    return change.content() instanceof WritePayload.Rows rows
        && IntStream.range(0, command.productArity())
            .anyMatch(i -> command.productElement(i) == rows.query());
  }

  private static boolean hasValues(Change change) {
    return change.content() instanceof WritePayload.Rows
        || (change.content() instanceof WritePayload.RowChange
            && change.operation() != Operation.DELETE);
  }
}
