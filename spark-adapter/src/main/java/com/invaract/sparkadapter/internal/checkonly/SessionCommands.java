package com.invaract.sparkadapter.internal.checkonly;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.ProcedureShim;
import com.invaract.sparkadapter.internal.statement.CommandTable;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.analysis.PersistedView$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.execution.command.AlterTableRenameCommand;
import org.apache.spark.sql.execution.command.AlterViewAsCommand;
import org.apache.spark.sql.execution.command.CreateFunctionCommand;
import org.apache.spark.sql.execution.command.CreateViewCommand;
import org.apache.spark.sql.execution.command.DropFunctionCommand;
import org.apache.spark.sql.execution.command.DropTableCommand;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.noop.NoopTable$;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.streaming.ConsoleSinkProvider;

/** The commands that change nothing outside the application. Under checkOnly no other one runs. */
final class SessionCommands {
  private static final Pattern KNOWN_TO_LOOK_OR_SET =
      Pattern.compile(
          "(Show|Describe|List|Refresh)\\w+|(Streaming)?ExplainCommand|NoopCommand"
              + "|CacheTable(AsSelect)?|UncacheTable|ClearCacheCommand\\$|Add(Archives|Files|Jars)Command"
              + "|(Set|Reset|SetCatalog|SetNamespace|SetPath|SaveAsV1Table)Command|SetCatalogAndNamespace"
              + "|CreateTempViewUsing|DropTempViewCommand|(Create|Drop|Set)Variable|\\w+Cursor");
  private static final Set<String> READING_PROCEDURES =
      Set.of("AncestorsOfProcedure", "CreateChangelogViewProcedure");

  private SessionCommands() {}

  static boolean includes(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof CreateViewCommand view) {
      return !view.viewType().equals(PersistedView$.MODULE$);
    }
    if (command instanceof AlterViewAsCommand view) {
      return datasets.catalog().isTempView(view.name());
    }
    if (command instanceof DropTableCommand drop) {
      return datasets.catalog().isTempView(drop.tableName());
    }
    if (command instanceof AlterTableRenameCommand rename) {
      return datasets.catalog().isTempView(rename.oldName());
    }
    if (command instanceof CreateFunctionCommand function) {
      return function.isTemp();
    }
    if (command instanceof DropFunctionCommand function) {
      return function.isTemp();
    }
    if (command instanceof SaveIntoDataSourceCommand save) {
      return save.dataSource() instanceof ConsoleSinkProvider;
    }
    if (command instanceof V2WriteCommand write) {
      return write.table() instanceof DataSourceV2Relation relation
          && relation.table() == NoopTable$.MODULE$;
    }
    if (command.nodeName().equals("Call")) {
      Class<?> procedure = ProcedureShim.procedure(command).getClass();
      return procedure.getPackageName().equals("org.apache.iceberg.spark.procedures")
          && READING_PROCEDURES.contains(procedure.getSimpleName());
    }
    return CommandTable.kindOf(command.getClass(), datasets.connectors())
            .filter(CommandTable.Kind.HARMLESS::equals)
            .isPresent()
        && KNOWN_TO_LOOK_OR_SET.matcher(command.getClass().getSimpleName()).matches();
  }
}
