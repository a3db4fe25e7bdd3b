package com.invaract.sparkadapter.internal.run;

import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.review.Review;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** The last step of a statement's road: what is done with its facts. */
public interface Mode extends Provenance.Interest {

  /** Called first with every statement, also one that turns out to be harmless. */
  default void note(LogicalPlan plan, Datasets datasets) {}

  /**
   * Called before the statement runs.
   *
   * @throws ContractViolationException to stop it
   */
  void judge(Review review);

  /**
   * Called when Invaract itself failed on a statement.
   *
   * @throws ContractViolationException to stop it
   */
  void failed(String command, Throwable cause);

  /**
   * Whether a statement may be stopped, so that what Spark changes before a verdict must wait for
   * it.
   */
  boolean mayStop();

  /** Called once, after the application's last statement. */
  void end();
}
