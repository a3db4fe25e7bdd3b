package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.WeakIdentityMap;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.jspecify.annotations.Nullable;

/** The SQL execution that the calling thread works for. Threads that it starts inherit it. */
public final class SqlExecutions {
  private static final ThreadLocal<@Nullable LogicalPlan> DURING_ANALYSIS = new ThreadLocal<>();

  /** The id of the thread on which each command was let through. */
  private static final WeakIdentityMap<Long> PASSED = new WeakIdentityMap<>();

  private SqlExecutions() {}

  /** Notes that the check rule lets this command run. */
  public static void passed(LogicalPlan command) {
    PASSED.put(PlanKeys.of(command), Thread.currentThread().getId());
  }

  public static Optional<QueryExecution> current(SparkContext context) {
    String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    return id == null
        ? Optional.empty()
        : Optional.ofNullable(SQLExecution.getQueryExecution(Long.parseLong(id)));
  }

  /**
   * The command that has passed, and that this very thread is carrying out. The execution alone
   * doesn't tell: Delta's table builders open theirs before the check, and a pool thread keeps the
   * one in which it was born.
   */
  public static Optional<LogicalPlan> currentCommand(SparkContext context) {
    LogicalPlan duringAnalysis = DURING_ANALYSIS.get();
    QueryExecution execution = duringAnalysis == null ? current(context).orElse(null) : null;
    if (execution == null) {
      return Optional.ofNullable(duringAnalysis);
    }
    LogicalPlan plan = firstOfSeveral(execution.logical());
    return plan instanceof Command && passedOnThisThread(plan)
        ? Optional.of(plan)
        : ctasAround(context).map(QueryExecution::logical);
  }

  /**
   * In newer releases of Spark 4, a CTAS opens the execution of its write before that is analyzed.
   * The CTAS is then the nearest execution before it that this thread has passed and still runs.
   */
  public static Optional<QueryExecution> ctasAround(SparkContext context) {
    LogicalPlan plan = current(context).map(QueryExecution::logical).orElse(null);
    String root = context.getLocalProperty(SQLExecution.EXECUTION_ROOT_ID_KEY());
    if (!(plan instanceof InsertIntoHadoopFsRelationCommand || plan instanceof V2WriteCommand)
        || root == null) {
      return Optional.empty();
    }
    long own = Long.parseLong(context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY()));
    return LongStream.iterate(own - 1, id -> id >= Long.parseLong(root), id -> id - 1)
        .mapToObj(SQLExecution::getQueryExecution)
        .filter(Objects::nonNull)
        .filter(outer -> passedOnThisThread(outer.logical()))
        .findFirst()
        .filter(
            outer ->
                outer.logical() instanceof CreateDataSourceTableAsSelectCommand
                    || outer.logical() instanceof V2CreateTableAsSelectPlan);
  }

  /** The sink of the stream whose batch the calling thread is writing. */
  public static Optional<Object> currentSink(SparkContext context) {
    return current(context).map(batch -> PlanKeys.sinkOfBatch(batch.logical()));
  }

  /** Carries out a command that gets no SQL execution of its own. */
  public static <T> T duringAnalysis(LogicalPlan command, Supplier<T> run) {
    LogicalPlan outer = DURING_ANALYSIS.get();
    DURING_ANALYSIS.set(command);
    try {
      return run.get();
    } finally {
      DURING_ANALYSIS.set(outer);
    }
  }

  private static boolean passedOnThisThread(LogicalPlan command) {
    Long thread = PASSED.get(PlanKeys.of(command));
    return thread != null && thread == Thread.currentThread().getId();
  }

  /** Spark 4 runs the inserts of a multi-insert as one execution. */
  private static LogicalPlan firstOfSeveral(LogicalPlan plan) {
    return plan instanceof Union ? plan.children().head() : plan;
  }
}
