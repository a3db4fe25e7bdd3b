package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.internal.Names;
import com.invaract.sparkadapter.internal.Trees;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.statement.Assigned;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Content;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.V2Assignments;
import com.invaract.sparkadapter.internal.written.BadRowCounts;
import com.invaract.sparkadapter.internal.written.PlanKeys;
import com.invaract.verification.Violation;
import com.invaract.verification.internal.Verdict;
import com.invaract.verification.internal.Verifier;
import com.invaract.verification.internal.facts.Operation;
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
public final class Guards {
  private final Verifier verifier;
  private final boolean onlyCounts;

  /** For each command that was let through: the verdicts that it still needs a guard for. */
  private final WeakIdentityMap<List<Judged>> admitted = new WeakIdentityMap<>();

  private final WeakIdentityMap<Boolean> guardedEarly = new WeakIdentityMap<>();

  public Guards(Verifier verifier, boolean onlyCounts) {
    this.verifier = verifier;
    this.onlyCounts = onlyCounts;
  }

  /** A guarded command, and the rows that must pass once before it may start. */
  public record Guarded(LogicalPlan command, @Nullable GuardedRows beforehand) {}

  /** A change and its verdict. It must not refer to its command, or that could never be freed. */
  public record Judged(Change change, Verdict verdict, Names names) {}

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
  public LogicalPlan guardEarly(LogicalPlan command, Datasets datasets) {
    LogicalPlan guarded = guard(command, datasets).command();
    admitted.put(PlanKeys.of(command), List.of());
    guardedEarly.put(PlanKeys.of(command), true);
    return guarded;
  }

  /**
   * A finding for each constraint that is not proved, and that can't be checked on the rows either.
   */
  public List<Violation> outOfReach(Change change, Verdict verdict, Names names) {
    return Reach.beyond(change, verdict, new Unproved(verifier.declarations(), verdict, names));
  }

  /** The command itself when all is proved. It fails for a write that has no verdict. */
  public Guarded guard(LogicalPlan command, Datasets datasets) {
    List<Judged> writes = admitted.get(PlanKeys.of(command));
    if (writes == null && !Statement.of(command, datasets).effects().isEmpty()) {
      throw new IllegalStateException(
          "The plan was not analyzed by a session that Invaract checks");
    }
    Judged entry = writes == null || writes.isEmpty() ? null : writes.get(0);
    Unproved unproved =
        entry == null
            ? null
            : new Unproved(verifier.declarations(), entry.verdict(), entry.names());
    if (entry == null || unproved == null || unproved.entries().isEmpty()) {
      return new Guarded(command, null);
    }
    Tally tally = onlyCounts ? new Tally(datasets.session().sparkContext()) : null;
    Function<Check, Reaction> reaction =
        tally == null
            ? unproved::rejection
            : check -> new Counter(tally, check.entry().field(), check.entry().constraint());
    if (entry.change().content() instanceof Content.RowChange rows) {
      Assigned values = new GuardedValues(unproved, rows.plan().target(), reaction);
      return new Guarded(
          V2Assignments.areIn(command)
              ? V2Assignments.withValues(command, values)
              : datasets
                  .connectors()
                  .first(Connector.class, connector -> connector.withValues(command, values))
                  .orElseThrow(),
          null);
    }
    Content.Rows rows = (Content.Rows) entry.change().content();
    List<Expression> guards =
        unproved.checks(rows).stream()
            .<Expression>map(check -> new Guard(check.breach(), Terms.TRUE, reaction.apply(check)))
            .toList();
    boolean takenBack = onlyCounts || Atomicity.holds(command, entry.change(), datasets);
    boolean isStream = command instanceof WriteToStream;
    // What was checked may be a copy, with the same columns and its CTEs inlined.
    LogicalPlan query = command.children().isEmpty() ? rows.query() : command.children().head();
    GuardedRows guarded =
        new GuardedRows(
            Terms.all(guards),
            query,
            isStream && !takenBack ? Optional.of(new HeldBatches()) : Optional.empty());
    LogicalPlan rewritten = Trees.with(command, query, guarded);
    // Delta and JDBC tables are written from a second copy of the query.
    return new Guarded(
        rewritten instanceof KeepAnalyzedQuery keeps
            ? (LogicalPlan) keeps.storeAnalyzedQuery()
            : rewritten,
        takenBack || isStream || IgnoredWrites.includes(command, datasets) ? null : guarded);
  }

  /** Has the bad rows that this plan counts reported with its write. */
  public void reportCounts(LogicalPlan plan, SparkContext context) {
    if (onlyCounts) {
      Tallies.in(plan).ifPresent(tally -> BadRowCounts.attach(plan, tally.totals(context)));
    }
  }

  @SuppressWarnings("ReferenceEquality") // Two inserts of one statement may have equal queries.
  private static boolean storesRowsOf(LogicalPlan command, Change change) {
    return change.content() instanceof Content.Rows rows
        && IntStream.range(0, command.productArity())
            .anyMatch(i -> command.productElement(i) == rows.query());
  }

  private static boolean hasValues(Change change) {
    return change.content() instanceof Content.Rows
        || (change.content() instanceof Content.RowChange
            && change.operation() != Operation.DELETE);
  }
}
