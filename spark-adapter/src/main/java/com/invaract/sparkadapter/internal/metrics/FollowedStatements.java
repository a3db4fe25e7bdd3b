package com.invaract.sparkadapter.internal.metrics;

import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.Execution;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.provenance.StatementOutcomes;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.sparkadapter.internal.statement.Connector;
import java.util.List;
import java.util.Optional;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** Follows the statements that the run asks about. Until it asks, this does nothing. */
public final class FollowedStatements {
  private final List<Connector> connectors;
  private final StatementOutcomes outcomes = new StatementOutcomes();
  private final WeakIdentityMap<FollowedStatement> byCommand = new WeakIdentityMap<>();
  private final SparkContext context;
  private final CommitWatch.Watcher watcher = this::running;

  public FollowedStatements(SparkContext context, List<Connector> connectors) {
    this.context = context;
    this.connectors = connectors;
  }

  public Execution of(
      List<LogicalPlan> commands, List<DatasetChange> changes, DatasetResolver datasets) {
    return new FollowedStatement(this, commands, changes, datasets);
  }

  public void end() {
    CommitWatch.remove(watcher);
    outcomes.end();
  }

  /** Called on the thread that will run the commands. */
  void follow(List<LogicalPlan> commands, FollowedStatement statement) {
    CommitWatch.add(watcher, connectors);
    CommitWatch.watchThisThread();
    commands.forEach(command -> byCommand.put(PlanKeys.of(command), statement));
    outcomes.await(commands, statement::ended, context);
  }

  void catchUp() {
    outcomes.catchUp();
  }

  /** A pool thread keeps the execution in which it was born, so a commit there may be any job's. */
  private Optional<FollowedStatement> running() {
    return SqlExecutions.current(context)
        .map(execution -> byCommand.get(PlanKeys.of(execution.logical())))
        .filter(FollowedStatement::runsOnThisThread);
  }
}
