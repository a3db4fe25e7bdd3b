package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Quarantine;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.metrics.BadRowCounts;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.facts.Operation;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.NoopCommand;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.command.ExplainCommand;

/** Puts the checks of {@code runtimeDataQuality} into an application's writes. Thread-safe. */
public final class WriteGuards {
  private final JobRun run;
  private final boolean mayCount;

  /** For each command that was let through: the verdicts that it still needs a guard for. */
  private final WeakIdentityMap<List<Judged>> admitted = new WeakIdentityMap<>();

  /** What must still run ahead of each command that was guarded during its analysis. */
  private final WeakIdentityMap<Optional<Precheck>> guardedEarly = new WeakIdentityMap<>();

  public WriteGuards(JobRun run) {
    this.run = run;
    this.mayCount =
        run.mayCountBadRows()
            || run.verifier().orElseThrow().declarations().contract().outputs().stream()
                .anyMatch(WriteGuards::allowsBadRows);
  }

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

  /** Whether a write may succeed with bad rows, which are then logged even if there is no sink. */
  public boolean mayCount() {
    return mayCount;
  }

  /** As {@link #guard}, for a command that Spark will show to the rules again. */
  public LogicalPlan guardEarly(LogicalPlan command, DatasetResolver datasets) {
    GuardedCommand guarded = guard(command, datasets);
    admitted.put(PlanKeys.of(command), List.of());
    guardedEarly.put(PlanKeys.of(command), Optional.ofNullable(guarded.precheck()));
    return guarded.command();
  }

  /** A finding for each check that is not proved, and that can't be run on the rows either. */
  public List<Violation> outOfReach(
      Change change, WriteVerdict verdict, CaseSensitivity names, DatasetResolver datasets) {
    return UnguardableConstraints.beyond(change, new GuardPlan(run, verdict, names), datasets);
  }

  /** Adds the row checks that the command needs. Fails for a write that has no verdict. */
  public GuardedCommand guard(LogicalPlan command, DatasetResolver datasets) {
    Object key = PlanKeys.of(command);
    List<Judged> writes = admitted.get(key);
    if (writes == null && !Statement.of(command, datasets).effects().isEmpty()) {
      throw new IllegalStateException(
          "The plan was not analyzed by a session that Invaract checks");
    }
    if (writes == null || writes.isEmpty()) {
      Optional<Precheck> pending = guardedEarly.get(key);
      return new GuardedCommand(command, pending == null ? null : pending.orElse(null));
    }
    Change change = writes.get(0).change();
    GuardPlan guard = new GuardPlan(run, writes.get(0).verdict(), writes.get(0).names());
    if (guard.entries().isEmpty()) {
      return new GuardedCommand(command, null);
    }
    return change.content() instanceof WritePayload.RowChange
        ? new RowChangeGuard(command, change, guard, datasets).guarded()
        : new QueryGuard(command, change, guard, datasets).guarded();
  }

  /** Runs what must precede a guarded command, and gives the plan that Spark is to carry out. */
  public LogicalPlan start(LogicalPlan original, GuardedCommand guarded, SparkSession session) {
    return Precheck.once(
        original,
        () -> {
          Precheck precheck = guarded.precheck();
          if (precheck != null) {
            return isExplained(session.sparkContext())
                ? original
                : afterPrecheck(precheck, original, guarded.command(), session);
          }
          // A nested command carries the guards of the write around it, which reports their counts.
          if (!(original instanceof Command)
              || isGuardedEarly(original)
              || !guarded.command().fastEquals(original)) {
            reportCounts(guarded.command(), Precheck.Result.NONE, session.sparkContext());
          }
          return guarded.command();
        });
  }

  private LogicalPlan afterPrecheck(
      Precheck precheck, LogicalPlan original, LogicalPlan command, SparkSession session) {
    if (isGuardedEarly(original)) {
      guardedEarly.put(PlanKeys.of(original), Optional.empty());
    }
    Precheck.Result result = precheck.run(original);
    reportCounts(command, result, session.sparkContext());
    Quarantine quarantine = precheck.guard().quarantine();
    if (quarantine != null && result.diverted() != null && result.diverted() > 0) {
      // Left to Spark, a failure would reach the job without a word of the quarantine.
      try {
        return carryOut(original, command, session);
      } catch (Exception e) {
        throw Precheck.undeclared(Diversion.failureAfter(quarantine, result.diverted(), e));
      }
    }
    // Spark 4 plans all of a multi-insert first, so a later insert's keys would miss this one's.
    boolean isOneOfSeveral =
        SqlExecutions.current(session.sparkContext())
            .filter(execution -> execution.logical() instanceof Union)
            .isPresent();
    return isOneOfSeveral ? carryOut(original, command, session) : command;
  }

  /** Runs a guarded write now, and gives a command that does nothing in its place. */
  private LogicalPlan carryOut(LogicalPlan original, LogicalPlan write, SparkSession session) {
    PlanKeys.inherit(write, original);
    admitted.put(PlanKeys.of(write), List.of());
    write.setAnalyzed();
    session.sessionState().executePlan(write, CommandExecutionMode.ALL()).assertCommandExecuted();
    return new NoopCommand(write.nodeName(), Scala.seq(List.of()));
  }

  /** Attaches this plan's counts of bad rows to its WRITE event. */
  private void reportCounts(LogicalPlan plan, Precheck.Result before, SparkContext context) {
    if (!mayCount) {
      return;
    }
    Supplier<List<RuntimeViolation>> inWrite =
        TallyLookup.in(plan).map(tally -> tally.totals(context)).orElse(List::of);
    BadRowCounts.attach(
        plan,
        () -> Stream.concat(inWrite.get().stream(), before.allowed().stream()).toList(),
        before.diverted());
  }

  private static boolean isExplained(SparkContext context) {
    return SqlExecutions.currentCommand(context).orElse(null) instanceof ExplainCommand;
  }

  private static boolean allowsBadRows(Dataset output) {
    return output.option(DatasetOption.QUARANTINE) != null
        || output.checks().stream().anyMatch(check -> !check.strictness().allowsNoBadRow())
        || allowsBadRows(output.fields());
  }

  private static boolean allowsBadRows(List<Field> fields) {
    return fields.stream()
        .anyMatch(
            field ->
                field.constraints().stream().anyMatch(each -> !each.strictness().allowsNoBadRow())
                    || allowsBadRows(field.properties()));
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
