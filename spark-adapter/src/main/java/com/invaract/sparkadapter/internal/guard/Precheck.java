package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.jspecify.annotations.Nullable;

/**
 * All that happens ahead of one write: its query is run into a store, its rows are judged, and bad
 * ones are diverted. Each step may be absent.
 */
public final class Precheck {
  /** Spark asks for a failed plan again, to describe it to its listeners. */
  private static final TreeNodeTag<Throwable> FAILURE = new TreeNodeTag<>("invaract.failure");

  private final GuardPlan guard;
  private final CheckQueries queries;
  private Runnable pass = () -> {};
  private @Nullable RowStore store;
  private @Nullable Supplier<RowsJudge.Judgement> judge;
  private @Nullable Diversion diversion;

  /**
   * @param allowed the bad rows that will be written
   * @param diverted how many rows are now in the quarantine; null when the output has none
   */
  record Result(List<RuntimeViolation> allowed, @Nullable Long diverted) {
    static final Result NONE = new Result(List.of(), null);
  }

  Precheck(GuardPlan guard, DatasetResolver datasets) {
    this.guard = guard;
    this.queries = new CheckQueries(datasets.session());
  }

  GuardPlan guard() {
    return guard;
  }

  /** Reads the rows through their guards, and only the columns that those check. */
  void scan(GuardedRows rows) {
    pass = () -> queries.run(CheckQueries.select(List.of(), rows), all -> all.toRdd().count());
  }

  /** The rows of this query, which will be run once. */
  KeptRows keep(LogicalPlan query, boolean exact) {
    RowStore kept = new RowStore();
    store = kept;
    pass = () -> queries.run(query, execution -> kept.fill(execution, exact));
    return KeptRows.of(query, kept);
  }

  void judgeBy(Supplier<RowsJudge.Judgement> judge) {
    this.judge = judge;
  }

  void divert(Diversion diversion) {
    this.diversion = diversion;
  }

  /** Throws a rejection, or the failure of the job's own query. */
  Result run(LogicalPlan command) {
    try {
      pass.run();
      Result result = judged(command);
      if (store != null) {
        StoreRelease.afterExecution(store, queries.session().sparkContext());
      }
      return result;
    } catch (Exception e) {
      if (store != null) {
        store.release();
      }
      DatasetRef target = guard.verdict().write().target();
      throw undeclared(
          RejectionListener.in(e)
              .<Throwable>map(found -> guard.run().afterBadRow(found, target))
              .orElse(e));
    }
  }

  private Result judged(LogicalPlan command) {
    if (judge == null) {
      return Result.NONE;
    }
    try {
      RowsJudge.Judgement judged = judge.get();
      List<Violation> violations = new ArrayList<>(judged.violations());
      if (diversion != null) {
        diversion.overflow(judged.rows()).ifPresent(found -> violations.add(0, found));
      }
      if (!violations.isEmpty()) {
        throw new Rejections(guard).of(violations);
      }
      return new Result(
          judged.allowed(), diversion == null ? null : diversion.commit(judged.rows(), command));
    } catch (ContractViolationException e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError e) {
      guard.run().failed(command.nodeName(), List.of(guard.verdict().write().target()), e);
      if (diversion != null) {
        throw e;
      }
      return Result.NONE;
    }
  }

  /** Runs what precedes a command, or throws again what it threw the first time. */
  static LogicalPlan once(LogicalPlan command, Supplier<LogicalPlan> prepare) {
    if (hasStopped(command)) {
      throw undeclared(command.getTagValue(FAILURE).get());
    }
    try {
      return prepare.get();
    } catch (Exception e) {
      command.setTagValue(FAILURE, e);
      throw e;
    }
  }

  /** Whether this command was stopped here, and so never started. */
  static boolean hasStopped(LogicalPlan command) {
    return command.getTagValue(FAILURE).isDefined();
  }

  /** Throws the job's own failure unwrapped, as Scala callers expect. */
  static RuntimeException undeclared(Throwable failure) {
    return Precheck.<RuntimeException>thrown(failure);
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <E extends Throwable> E thrown(Throwable failure) throws E {
    throw (E) failure;
  }
}
