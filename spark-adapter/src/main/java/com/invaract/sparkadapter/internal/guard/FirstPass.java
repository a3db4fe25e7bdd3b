package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.CommandExecutionMode;

/** Checks all rows ahead of a write that can't be rolled back. */
public final class FirstPass {
  /** Spark asks for a failed plan again, to describe it to its listeners. */
  private static final TreeNodeTag<Throwable> FAILURE = new TreeNodeTag<>("invaract.failure");

  private FirstPass() {}

  /** Reads the rows once, and only the columns that are checked. It throws what a bad row would. */
  public static void run(LogicalPlan command, GuardedRows rows, SparkSession session) {
    if (hasStopped(command)) {
      throw FirstPass.<RuntimeException>undeclared(command.getTagValue(FAILURE).get());
    }
    try {
      session
          .sessionState()
          .executePlan(new Project(Scala.seq(List.of()), rows), CommandExecutionMode.SKIP())
          .toRdd()
          .count();
    } catch (Exception e) {
      Throwable failure = RejectionListener.in(e).<Throwable>map(rejection -> rejection).orElse(e);
      command.setTagValue(FAILURE, failure);
      throw FirstPass.<RuntimeException>undeclared(failure);
    }
  }

  /** Whether this command was stopped here, and so never started. */
  static boolean hasStopped(LogicalPlan command) {
    return command.getTagValue(FAILURE).isDefined();
  }

  /** Throws the job's own failure unwrapped, as Scala callers expect. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  private static <E extends Throwable> E undeclared(Throwable failure) throws E {
    throw (E) failure;
  }
}
