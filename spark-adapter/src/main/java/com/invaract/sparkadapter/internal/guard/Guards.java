package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.internal.Names;
import com.invaract.sparkadapter.internal.Trees;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.connector.Connectors;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.review.Review;
import com.invaract.sparkadapter.internal.statement.Assigned;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Content;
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
  private final WeakIdentityMap<Boolean> exempt = new WeakIdentityMap<>();

  public Guards(Verifier verifier, boolean onlyCounts) {
    this.verifier = verifier;
    this.onlyCounts = onlyCounts;
  }

  /** A guarded command, and the rows that must pass once before it may start. */
  public record Guarded(LogicalPlan command, @Nullable GuardedRows beforehand) {}

  /** Exempt is a command that is only explained, or that runs inside one that has its own guard. */
  public void setExempt(LogicalPlan command, boolean isExempt) {
    exempt.put(PlanKeys.of(command), isExempt);
  }

  public boolean isExempt(LogicalPlan command) {
    return Boolean.TRUE.equals(exempt.get(PlanKeys.of(command)));
  }

  /**
   * A finding for each constraint that is not proved, and that can't be checked on the rows either.
   */
  public List<Violation> outOfReach(Change change, Verdict verdict, Names names) {
    return Reach.beyond(change, verdict, new Unproved(verifier.declarations(), verdict, names));
  }

  /** The command itself when all is proved. */
  public Guarded guard(LogicalPlan command, Review review, Datasets datasets) {
    Review.Entry entry = review.writes().isEmpty() ? null : review.writes().get(0);
    Unproved unproved =
        entry == null || !hasValues(entry.change())
            ? null
            : verifier
                .prove(entry.write(), review.names())
                .map(verdict -> new Unproved(verifier.declarations(), verdict, review.names()))
                .orElse(null);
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
      // Any other is a write that Spark made of a statement that is already guarded.
      return new Guarded(
          V2Assignments.areIn(command)
              ? V2Assignments.withValues(command, values)
              : Connectors.first(connector -> connector.withValues(command, values))
                  .orElse(command),
          null);
    }
    Content.Rows rows = (Content.Rows) entry.change().content();
    List<Expression> guards =
        unproved.checks(rows).stream()
            .<Expression>map(check -> new Guard(check.breach(), Terms.TRUE, reaction.apply(check)))
            .toList();
    boolean takenBack = onlyCounts || Atomicity.holds(command, entry.change(), datasets);
    boolean isStream = command instanceof WriteToStream;
    GuardedRows guarded =
        new GuardedRows(
            Terms.all(guards),
            rows.query(),
            isStream && !takenBack ? Optional.of(new HeldBatches()) : Optional.empty());
    LogicalPlan rewritten = Trees.with(command, rows.query(), guarded);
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

  private static boolean hasValues(Change change) {
    return change.content() instanceof Content.Rows
        || (change.content() instanceof Content.RowChange
            && change.operation() != Operation.DELETE);
  }
}
