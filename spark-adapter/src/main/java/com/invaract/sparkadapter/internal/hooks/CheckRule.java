package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.guard.WriteGuards;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.shim.CallStackProbe;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.sparkadapter.internal.shim.StreamOptions;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.verification.ContractViolationException;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.command.ExplainCommand;
import org.apache.spark.sql.execution.streaming.sources.ForeachBatchSink;
import org.slf4j.LoggerFactory;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/** Checks every plan that a session analyzes. A plan with no command takes constant time. */
final class CheckRule extends AbstractFunction1<LogicalPlan, BoxedUnit> {
  private final Application application;
  private final SparkSession session;
  private final DatasetResolver datasets;
  private final StreamTable streamTable;

  CheckRule(Application application, SparkSession session) {
    this.application = application;
    this.session = session;
    this.datasets = application.datasets(session);
    this.streamTable = new StreamTable(datasets);
  }

  Application application() {
    return application;
  }

  @Override
  public BoxedUnit apply(LogicalPlan plan) {
    application.writes().saw(plan);
    if (application.run().isOff()) {
      return BoxedUnit.UNIT;
    }
    if (plan.isStreaming()) {
      recordStreamOptions();
    }
    if (plan instanceof WriteToStream start) {
      checkStream(start);
    } else if (Statement.isOne(plan)) {
      if (!PlanShim.willBeCheckedAgain()) {
        judge(plan);
      }
    } else if (plan instanceof LogicalRDD rdd) {
      SqlExecutions.current(session.sparkContext())
          .ifPresent(origin -> application.provenance().noteRdd(rdd, origin, datasets));
    } else if (plan instanceof SubqueryAlias table
        && isInMetastore(table)
        && application.run().mayStop()) {
      holdBackDrop();
    }
    return BoxedUnit.UNIT;
  }

  /** Gives a statement its one verdict, unless it shares that of the command it runs in. */
  void judge(LogicalPlan plan) {
    List<LogicalPlan> commands = Statement.commands(plan);
    WriteGuards guards = application.guards();
    if (guards != null && commands.stream().allMatch(guards::isGuardedEarly)) {
      return;
    }
    boolean exempt = !(plan instanceof WriteToStream) && isExempt(plan);
    List<WriteGuards.Judged> writes = exempt ? List.of() : application.check(plan, datasets);
    if (guards != null) {
      guards.admit(commands, writes);
    }
    if (!exempt && application.run().mayStop()) {
      streamTable.noteCreation(plan);
    }
    commands.forEach(SqlExecutions::passed);
  }

  private boolean isExempt(LogicalPlan plan) {
    LogicalPlan enclosing = SqlExecutions.currentCommand(session.sparkContext()).orElse(null);
    return enclosing instanceof ExplainCommand
        ? !changesWhenPlanned(plan)
        : enclosing != null && Statement.ownsNestedCommands(enclosing, datasets);
  }

  private void checkStream(WriteToStream start) {
    try {
      judge(start);
    } catch (ContractViolationException e) {
      throw new StreamStart(start, datasets).undo(e);
    }
    streamTable.take(start);
    if (start.sink() instanceof ForeachBatchSink<?>) {
      application.provenance().noteStream(start, datasets);
    }
  }

  private boolean changesWhenPlanned(LogicalPlan plan) {
    return Statement.commands(plan).stream()
        .anyMatch(
            command ->
                datasets
                    .connectors()
                    .any(
                        Connector.class,
                        connector -> connector.changesWhenPlanned(command, datasets)));
  }

  /** If this fails, a stream whose options name its target is refused when it starts. */
  private void recordStreamOptions() {
    try {
      StreamOptions.recordIn(session);
    } catch (RuntimeException | LinkageError e) {
      LoggerFactory.getLogger(CheckRule.class).debug("Invaract can't record streams' options", e);
    }
  }

  /**
   * {@code saveAsTable} analyzes a read of the table just before it drops it. Any read will do to
   * install the catalog, which is cheaper than to search the stack at each one.
   */
  private void holdBackDrop() {
    if (!(datasets.catalog().externalCatalog() instanceof DropHoldingCatalog)) {
      try {
        DropHoldingCatalog.install(datasets.catalog(), session.sparkContext());
      } catch (RuntimeException | LinkageError e) {
        if (CallStackProbe.inSaveAsTable()) {
          application.run().failed("saveAsTable", e);
        }
      }
    }
  }

  private static boolean isInMetastore(SubqueryAlias table) {
    return table.identifier().qualifier().size() == 2
        && table.identifier().qualifier().head().equals(DatasetResolver.SESSION_CATALOG);
  }
}
