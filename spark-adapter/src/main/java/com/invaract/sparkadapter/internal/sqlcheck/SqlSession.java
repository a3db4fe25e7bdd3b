package com.invaract.sparkadapter.internal.sqlcheck;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.SourceFormats;
import com.invaract.sparkadapter.internal.dataset.StandInCatalog;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.sparkadapter.internal.standin.StandInTable;
import com.invaract.sparkadapter.internal.standin.StandIns;
import com.invaract.sparkadapter.internal.standin.TableName;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.ViewCommands;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.PersistedView$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.CacheTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.CreateView;
import org.apache.spark.sql.catalyst.plans.logical.DropView;
import org.apache.spark.sql.catalyst.plans.logical.InsertIntoDir;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.UnresolvedWith;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.command.AlterViewAsCommand;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.execution.command.CreateViewCommand;
import org.apache.spark.sql.execution.command.ResetCommand;
import org.apache.spark.sql.execution.command.SetCommand;
import org.apache.spark.sql.execution.datasources.CreateTempViewUsing;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Takes a job's statements in order. Each is analyzed, which is when the check rule judges it. Only
 * those that set up the session are run; of the others, what they would create is noted.
 */
record SqlSession(DatasetResolver datasets, DeclaredTables declared, StandIns created) {
  private static final Pattern RUNS =
      Pattern.compile(
          "SetCatalogAndNamespace|(SetCatalog|SetNamespace|DropTempView)Command|(Create|Drop|Set)Variable");

  void take(LogicalPlan parsed) {
    if (!standsIn(parsed)) {
      LogicalPlan analyzed = analyze(withoutHive(parsed));
      if (runs(analyzed)) {
        datasets
            .session()
            .sessionState()
            .executePlan(analyzed, CommandExecutionMode.ALL())
            .assertCommandExecuted();
      } else {
        Statement.commands(analyzed).forEach(command -> created.note(command, datasets));
      }
    }
  }

  private boolean runs(LogicalPlan command) {
    if (command instanceof SetCommand set) {
      return Scala.optional(set.kv())
          .filter(setting -> CheckSettings.isForSession(setting._1()))
          .isPresent();
    }
    if (command instanceof ResetCommand reset) {
      // A bare RESET would also clear the settings that keep the check off catalogs and files.
      return Scala.optional(reset.config()).filter(CheckSettings::isForSession).isPresent();
    }
    return (command instanceof CreateViewCommand view
            && !view.viewType().equals(PersistedView$.MODULE$))
        || (command instanceof AlterViewAsCommand altered
            && datasets.catalog().isTempView(altered.name()))
        || (command instanceof Command && RUNS.matcher(command.nodeName()).matches());
  }

  /** Handles what Spark would take to a metastore, or to a source's own files or server. */
  private boolean standsIn(LogicalPlan parsed) {
    if (parsed instanceof CreateView view && view.child() instanceof UnresolvedIdentifier name) {
      List<String> columns = ViewCommands.columnNames(view.userSpecifiedColumns());
      created.addView(whole(Scala.list(name.nameParts())), analyze(view.query()), columns);
      judgeView(Scala.list(name.nameParts()));
    } else if (parsed instanceof DropView drop
        && drop.child() instanceof UnresolvedIdentifier name
        && !datasets.catalog().isTempView(name.nameParts())) {
      created.remove(Scala.list(name.nameParts()));
      created.remove(whole(Scala.list(name.nameParts())));
    } else if (parsed instanceof CacheTableAsSelect cache) {
      created.addView(List.of(PlanShim.viewName(cache)), analyze(cache.plan()), List.of());
    } else if (parsed instanceof CreateTempViewUsing view) {
      created.addView(
          List.of(view.tableIdent().table()),
          DataSourceV2Relation.create(source(view), Option.empty(), Option.empty()),
          List.of());
    } else if (parsed instanceof CreateTableLikeCommand like) {
      TableName name = TableName.of(Scala.list(like.targetTable().nameParts()), datasets.session());
      StructType schema = datasets.session().table(like.sourceTable().quotedString()).schema();
      created.addTable(
          name.parts(),
          new StandInTable(
              ((StandInCatalog) name.catalog()).dataset(name.identifier(), null),
              schema.asNullable(),
              List.of()));
    } else {
      return false;
    }
    return true;
  }

  /** Spark would make no view in a catalog of stand-ins, so its new query is put to the check. */
  private void judgeView(List<String> parts) {
    TableName name = TableName.of(parts, datasets.session());
    CatalogIdentity entry =
        ((StandInCatalog) name.catalog()).dataset(name.identifier(), null).catalog();
    if (entry != null) {
      TableIdentifier view =
          new TableIdentifier(
              entry.table(),
              Option.apply(String.join(".", entry.namespace())),
              Option.apply(entry.catalogName()));
      analyze(
          new AlterViewAsCommand(
              view, "", created.view(whole(parts)).orElseThrow(), false, Scala.seq(List.of())));
    }
  }

  private StandInTable source(CreateTempViewUsing view) {
    DatasetRef source =
        datasets
            .ofSource(
                SourceFormats.named(view.provider(), datasets.conf()), Options.of(view.options()))
            .get(0);
    return Scala.optional(view.userSpecifiedSchema())
        .map(schema -> new StandInTable(source, schema.asNullable(), List.of()))
        .or(() -> declared.table(source))
        .orElseThrow(
            () -> {
              List<Violation> undeclared =
                  List.of(
                      Violation.of(
                          ViolationType.UNDECLARED_INPUT,
                          source.location()
                              + " is not declared, so the check has no placeholder table for it",
                          "Declare it, or list the view's columns in the statement."));
              return new ContractViolationException(
                  Explanation.of("A view can't be made.", undeclared),
                  VerificationResult.of("", undeclared),
                  null);
            });
  }

  /** A directory that is {@code STORED AS} some format would need Hive's classes. */
  private static LogicalPlan withoutHive(LogicalPlan plan) {
    if (plan instanceof InsertIntoDir insert
        && Scala.optional(insert.provider()).filter("hive"::equalsIgnoreCase).isPresent()) {
      String format = SourceFormats.ofSerde(insert.storage());
      return new InsertIntoDir(
          insert.isLocal(),
          insert.storage(),
          Option.apply(format.equals("hive") ? "text" : format),
          insert.child(),
          insert.overwrite());
    }
    return plan instanceof UnresolvedWith || plan instanceof Union
        ? plan.mapChildren(SqlSession::withoutHive)
        : plan;
  }

  private LogicalPlan analyze(LogicalPlan plan) {
    return datasets
        .session()
        .sessionState()
        .executePlan(plan, CommandExecutionMode.SKIP())
        .analyzed();
  }

  private List<String> whole(List<String> name) {
    return TableName.of(name, datasets.session()).parts();
  }
}
