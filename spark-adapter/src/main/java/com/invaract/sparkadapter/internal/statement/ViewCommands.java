package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.statement.Effect.ViewAction;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.PersistedView$;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.AlterViewAsCommand;
import org.apache.spark.sql.execution.command.CreateViewCommand;
import scala.Option;
import scala.Tuple2;

/** Commands on permanent views. Defining one that is a declared output overwrites it. */
public final class ViewCommands {
  private ViewCommands() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof CreateViewCommand create) {
      return Optional.of(
          create.viewType().equals(PersistedView$.MODULE$)
              ? defined(
                  command,
                  named(create.name(), datasets),
                  create.plan(),
                  columnNames(create.userSpecifiedColumns()),
                  () -> create.allowExisting() && datasets.catalog().tableExists(create.name()))
              : Effect.NONE);
    }
    if (command instanceof AlterViewAsCommand alter) {
      return Optional.of(
          datasets.catalog().isTempView(alter.name())
              ? Effect.NONE
              : defined(
                  command, named(alter.name(), datasets), alter.query(), List.of(), () -> false));
    }
    // Only Spark 4 has this class.
    if (command.nodeName().equals("CreateMetricViewCommand")
        && command.children().head() instanceof ResolvedIdentifier name) {
      TableIdentifier view = DatasetResolver.inMetastore(name.identifier());
      return Optional.of(
          metricView(command, named(view, datasets), () -> datasets.catalog().tableExists(view)));
    }
    if (command.nodeName().equals("AlterViewSchemaBindingCommand")) {
      TableIdentifier name = (TableIdentifier) command.productElement(0);
      return Optional.of(reinterpreted(command, named(name, datasets)));
    }
    return Optional.empty();
  }

  /**
   * A view that is created or replaced.
   *
   * @param columns the view's own names for the query's columns, if it has any
   * @param isSkipped whether an IF NOT EXISTS finds the view there
   */
  public static Effect defined(
      LogicalPlan command,
      DatasetRef view,
      LogicalPlan query,
      List<String> columns,
      BooleanSupplier isSkipped) {
    Rows rows = columns.size() == query.output().size() ? Rows.of(query, columns) : Rows.of(query);
    return new Effect.Definition(
        command.nodeName(),
        view,
        ViewAction.DEFINE,
        () -> overwrite(command, view, rows),
        () -> !isSkipped.getAsBoolean());
  }

  /** The names in a view's own list of columns, without their comments. */
  public static List<String> columnNames(
      scala.collection.Iterable<Tuple2<String, Option<String>>> columns) {
    return Scala.list(columns).stream().map(Tuple2::_1).toList();
  }

  public static Effect dropped(LogicalPlan command, DatasetRef view) {
    return new Effect.Definition(
        command.nodeName(), view, ViewAction.DROP, () -> Change.removal(command, view), () -> true);
  }

  /**
   * A drop of one name, and a definition of the other.
   *
   * @param sqlName the old name as a query would spell it
   */
  public static Effect renamed(
      LogicalPlan command,
      DatasetRef before,
      DatasetRef after,
      String sqlName,
      DatasetResolver datasets) {
    Effect definition =
        new Effect.Definition(
            command.nodeName(),
            after,
            ViewAction.DEFINE,
            () ->
                overwrite(
                    command,
                    after,
                    Rows.of(datasets.session().table(sqlName).queryExecution().analyzed())),
            () -> true);
    return Effect.all(dropped(command, before), List.of(definition));
  }

  static Effect metricView(LogicalPlan command, DatasetRef view, BooleanSupplier exists) {
    return new Effect.Definition(
        command.nodeName(),
        view,
        null,
        () ->
            Effect.Refused.of(
                    command,
                    "makes " + view.location() + " a metric view, which has no rows to check",
                    "Declare the table that the view reads as the output, and not the view.")
                .on(view),
        () -> !(Accessors.get(command, Boolean.class, "allowExisting") && exists.getAsBoolean()));
  }

  /** A view whose text stays, and is resolved in another way from now on. */
  static Effect reinterpreted(LogicalPlan command, DatasetRef view) {
    return Effect.Definition.of(
        command,
        view,
        () ->
            Effect.Refused.of(
                    command,
                    "changes how the query of the view " + view.location() + " is resolved",
                    "Define the view with CREATE OR REPLACE VIEW, which can be checked.")
                .on(view));
  }

  static DatasetRef named(TableIdentifier view, DatasetResolver datasets) {
    TableIdentifier name = datasets.catalog().qualifyIdentifier(view);
    return DatasetResolver.registered(
        List.of(),
        null,
        new CatalogIdentity(
            datasets.metastore().technology(),
            Scala.optional(name.catalog()).orElse(DatasetResolver.SESSION_CATALOG),
            datasets.metastore().address(),
            List.of(name.database().get()),
            name.table()));
  }

  private static Effect overwrite(LogicalPlan command, DatasetRef view, Rows rows) {
    return new Effect.ViewQuery(
        Change.write(command, view, rows, SaveMode.OVERWRITE).withScope(null));
  }
}
