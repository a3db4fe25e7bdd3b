package com.invaract.sparkadapter.internal.checkonly;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.CallStackProbe.Frame;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.sparkadapter.internal.standin.StandIns;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.Explanation;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.command.ExplainCommand;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Replaces each command that would change something with an empty result. As a plan normalization
 * rule it runs after the verdict, and before the optimizer, in which Iceberg already alters tables.
 */
public final class SkipChanges extends Rule<LogicalPlan> {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private final StandIns standIns;
  private final DatasetResolver datasets;

  public SkipChanges(StandIns standIns, DatasetResolver datasets) {
    this.standIns = standIns;
    this.datasets = datasets;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.containsPattern(TreePattern.COMMAND())) {
      refuseIn(Frame.DELTA_VACUUM, "DeltaTable.vacuum", "VACUUM");
      refuseIn(Frame.DELTA_CONVERT, "DeltaTable.convertToDelta", "CONVERT TO DELTA");
      return plan;
    }
    return plan instanceof Command ? insteadOf(plan) : plan.mapChildren(this::apply);
  }

  /** Returns the command if it may run, or else an empty result to run in its place. */
  public LogicalPlan insteadOf(LogicalPlan plan) {
    if (SessionCommands.includes(plan, datasets) || isTableForStream(plan)) {
      return plan;
    }
    if (SqlExecutions.currentCommand(datasets.session().sparkContext())
        .filter(ExplainCommand.class::isInstance)
        .isEmpty()) {
      LOG.warn("Invaract skips {}, since checkOnly is on", plan.nodeName());
      note(plan);
    }
    return LocalRelation$.MODULE$.fromExternalRows(plan.output(), Scala.seq(List.of()));
  }

  private void note(LogicalPlan command) {
    try {
      standIns.note(command, datasets);
    } catch (Exception | LinkageError e) {
      LOG.warn(
          "Invaract can't make a placeholder for what {} would create ({}), so later statements won't find it",
          command.nodeName(),
          e.getClass().getSimpleName());
    }
  }

  /**
   * Spark loads this table before it plans the stream. It is dropped again as the stream is judged.
   */
  private static boolean isTableForStream(LogicalPlan command) {
    return (command instanceof CreateTable || command instanceof CreateDataSourceTableCommand)
        && Frame.TO_TABLE.isRunning();
  }

  /** Stops a Delta API call that is no command, by failing the first query that it runs. */
  private static void refuseIn(Frame frame, String api, String sql) {
    if (frame.isRunning()) {
      List<Violation> violations =
          List.of(
              Violation.of(
                      ViolationType.UNVERIFIABLE_WRITE,
                      api + " changes files without a Spark command, so checkOnly can't skip it",
                      "Run the SQL statement "
                          + sql
                          + " instead, or leave the call out of this run.")
                  .withValues(null, api));
      throw new ContractViolationException(
          Explanation.of("The call was stopped, since checkOnly is on.", violations),
          VerificationResult.of("", violations),
          null);
    }
  }
}
