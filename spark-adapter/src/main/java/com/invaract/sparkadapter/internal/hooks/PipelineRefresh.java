package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.shim.CallStackProbe.Frame;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.shim.UnresolvedPlans;
import com.invaract.sparkadapter.internal.standin.TableName;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.TruncateTable;
import org.apache.spark.sql.catalyst.streaming.WriteToStreamStatement;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import scala.Tuple2;

/**
 * A Declarative Pipeline truncates all of its materialized views before it plans their appends, so
 * a rejection would leave them empty. This skips the truncation and runs the append as the
 * overwrite that the two amount to, which is checked and guarded like any other.
 */
final class PipelineRefresh implements UnaryOperator<LogicalPlan> {
  private static final String MODE = "partitionOverwriteMode";

  /** Set while an overwrite runs, whose own appends, such as to a quarantine, stay appends. */
  private static final ThreadLocal<Boolean> REFILLING = ThreadLocal.withInitial(() -> false);

  private final Application application;
  private final DatasetResolver datasets;
  private final SkippedTruncations skipped;

  private PipelineRefresh(
      Application application, SparkSession session, SkippedTruncations skipped) {
    this.application = application;
    this.datasets = application.datasets(session);
    this.skipped = skipped;
  }

  static void install(
      SparkSessionExtensions extensions, Function<SparkSession, Application> application) {
    if (SparkReflection.hasClass("org.apache.spark.sql.pipelines.graph.DatasetManager")) {
      SkippedTruncations skipped = new SkippedTruncations();
      UnresolvedPlans.inject(
          extensions, session -> new PipelineRefresh(application.apply(session), session, skipped));
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (application.run().isOff()) {
      return plan;
    }
    if (plan instanceof TruncateTable truncate
        && truncate.table() instanceof UnresolvedTable table
        && application.run().mayStop()
        && Frame.PIPELINE_TRUNCATE.isRunning()) {
      TableName name = TableName.of(Scala.list(table.multipartIdentifier()), datasets.session());
      return skipped.skip(name, application.run().roles(), datasets) ? new OneRowRelation() : plan;
    }
    if (plan instanceof WriteToStreamStatement start && Frame.PIPELINE_STREAM.isRunning()) {
      skipped.carryOutFor(start, datasets);
    } else if (plan instanceof AppendData append && isRefill()) {
      run(
          SparkMethod.OVERWRITE_BY_NAME.call(
              LogicalPlan.class,
              append.table(),
              append.query(),
              Literal.TrueLiteral(),
              append.writeOptions().$plus(new Tuple2<>(MODE, "static"))));
      return new OneRowRelation();
    } else if (plan.nodeName().equals("SaveAsV1TableCommand") && isRefill()) {
      CatalogTable table = Accessors.get(plan, CatalogTable.class, "tableDesc");
      LogicalPlan query = Accessors.get(plan, LogicalPlan.class, "query");
      skipped.refill(table.identifier(), datasets, () -> run(overwrite(table, query)));
      return new OneRowRelation();
    }
    return plan;
  }

  private static boolean isRefill() {
    return !REFILLING.get() && Frame.PIPELINE_APPEND.isRunning();
  }

  private static LogicalPlan overwrite(CatalogTable table, LogicalPlan query) {
    LogicalPlan target =
        UnresolvedRelation$.MODULE$.apply(
            table.identifier(), new CaseInsensitiveStringMap(Map.of(MODE, "static")), false);
    return SparkMethod.NEW_INSERT.call(
        LogicalPlan.class, target, Scala.emptyMap(), query, true, false, true);
  }

  /** Runs the command here and now, so that its failure and its nested writes can be told. */
  private void run(LogicalPlan command) {
    REFILLING.set(true);
    try {
      datasets
          .session()
          .sessionState()
          .executePlan(command, CommandExecutionMode.ALL())
          .commandExecuted();
    } finally {
      REFILLING.remove();
    }
  }
}
