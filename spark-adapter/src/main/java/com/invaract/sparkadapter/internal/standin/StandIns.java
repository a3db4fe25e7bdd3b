package com.invaract.sparkadapter.internal.standin;

import static java.util.Objects.requireNonNullElse;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.ViewCommands;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.AlterTableCommand;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.CreateView;
import org.apache.spark.sql.catalyst.plans.logical.DropTable;
import org.apache.spark.sql.catalyst.plans.logical.DropView;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RenameTable;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.command.CreateTableCommand;
import org.apache.spark.sql.execution.command.CreateViewCommand;
import org.apache.spark.sql.execution.command.DropTableCommand;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * The tables and views that an application's skipped statements would have made, so that its later
 * statements can be analyzed. Names are given whole, from the catalog on. Thread-safe.
 */
public final class StandIns {
  private final Map<List<String>, StandInTable> tables = new ConcurrentHashMap<>();
  private final Map<List<String>, LogicalPlan> views = new ConcurrentHashMap<>();

  public Optional<StandInTable> table(List<String> name) {
    return Optional.ofNullable(tables.get(key(name)));
  }

  public Optional<LogicalPlan> view(List<String> name) {
    return Optional.ofNullable(views.get(key(name)));
  }

  public void addTable(List<String> name, StandInTable table) {
    tables.put(key(name), table);
  }

  /**
   * Adds a view of an analyzed query. A temporary one has a name of one part.
   *
   * @param columns the view's own names for the query's columns, if it has any
   */
  public void addView(List<String> name, LogicalPlan query, List<String> columns) {
    boolean renames = columns.size() == query.output().size();
    views.put(key(name), renames ? WritePayload.Rows.of(query, columns).stored() : query);
  }

  public void remove(List<String> name) {
    tables.remove(key(name));
    views.remove(key(name));
  }

  /** Takes note of an analyzed command that does not run. */
  public void note(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof CreateTable create && create.name() instanceof ResolvedIdentifier name) {
      if (!create.ignoreIfExists()
          || TableHandle.load(name.catalog(), name.identifier()).isEmpty()) {
        created(create, datasets.ofNew(name.catalog(), name.identifier(), create.tableSpec()));
      }
    } else if (command instanceof ReplaceTable replace
        && replace.name() instanceof ResolvedIdentifier name) {
      created(replace, datasets.ofNew(name.catalog(), name.identifier(), replace.tableSpec()));
    } else if (command instanceof V2CreateTablePlan create) {
      change(command, datasets).ifPresent(change -> created(create, change.target()));
    } else if (command instanceof CreateDataSourceTableCommand create) {
      created(create.table(), datasets);
    } else if (command instanceof CreateTableCommand create) {
      created(create.table(), datasets);
    } else if (command.nodeName().endsWith("TableAsSelectCommand")) {
      change(command, datasets).ifPresent(this::createdFromQuery);
    } else if (command instanceof CreateViewCommand view) {
      addView(
          parts(view.name(), datasets),
          view.plan(),
          ViewCommands.columnNames(view.userSpecifiedColumns()));
    } else if (command instanceof CreateView view
        && view.child() instanceof ResolvedIdentifier name) {
      addView(
          new TableName(name.catalog(), name.identifier()).parts(),
          view.query(),
          ViewCommands.columnNames(view.userSpecifiedColumns()));
    } else if (command instanceof DropTableCommand drop) {
      remove(parts(drop.tableName(), datasets));
    } else if (command instanceof DropTable drop
        && drop.child() instanceof ResolvedIdentifier name) {
      remove(new TableName(name.catalog(), name.identifier()).parts());
    } else if (command instanceof DropView drop
        && drop.child() instanceof ResolvedIdentifier name) {
      remove(new TableName(name.catalog(), name.identifier()).parts());
    } else if (command.children().size() == 1
        && command.children().head() instanceof ResolvedTable resolved
        && resolved.table() instanceof StandInTable table) {
      altered(
          command,
          new TableName(resolved.catalog(), resolved.identifier()).parts(),
          table,
          datasets);
    }
  }

  private void altered(
      LogicalPlan command, List<String> name, StandInTable table, DatasetResolver datasets) {
    if (command instanceof AlterTableCommand alter) {
      StructType schema =
          CatalogV2Util.applySchemaChanges(
              table.schema(), alter.changes(), Option.empty(), "ALTER TABLE");
      addTable(name, new StandInTable(table.dataset(), schema, table.partitionColumns()));
    } else if (command instanceof RenameTable rename) {
      List<String> to = Scala.list(rename.newName());
      if (to.size() == 1) {
        to.addAll(0, name.subList(0, name.size() - 1));
      }
      DatasetRef renamed = change(command, datasets).map(Change::target).orElse(table.dataset());
      remove(name);
      addTable(
          TableName.of(to, datasets.session()).parts(),
          new StandInTable(renamed, table.schema(), table.partitionColumns()));
    }
  }

  private void created(V2CreateTablePlan create, DatasetRef dataset) {
    ResolvedIdentifier name = (ResolvedIdentifier) create.name();
    StructType schema =
        create instanceof V2CreateTableAsSelectPlan
            ? create.tableSchema().asNullable()
            : create.tableSchema();
    add(
        new TableName(name.catalog(), name.identifier()).parts(),
        dataset,
        schema,
        columns(TableHandle.partitioning(Scala.list(create.partitioning()))));
  }

  private void created(CatalogTable table, DatasetResolver datasets) {
    add(
        parts(table.identifier(), datasets),
        datasets.of(table),
        table.schema(),
        Scala.list(table.partitionColumnNames()));
  }

  private void createdFromQuery(Change change) {
    List<Address> addresses = change.target().addresses();
    if (change.content() instanceof WritePayload.Rows rows
        && addresses.get(addresses.size() - 1) instanceof Address.Table name) {
      add(
          name.parts(),
          change.target(),
          rows.stored().schema().asNullable(),
          columns(requireNonNullElse(change.partitioning(), List.of())));
    }
  }

  /** A table without columns would have taken them from its files. */
  private void add(List<String> name, DatasetRef dataset, StructType schema, List<String> keys) {
    if (schema.nonEmpty()) {
      addTable(name, new StandInTable(dataset, schema, keys));
    }
  }

  private static Optional<Change> change(LogicalPlan command, DatasetResolver datasets) {
    return Statement.of(command, datasets).effects().stream()
        .filter(Change.class::isInstance)
        .map(Change.class::cast)
        .findFirst();
  }

  private static List<String> columns(List<Write.Partitioning> keys) {
    return keys.stream().map(Write.Partitioning::column).toList();
  }

  private static List<String> parts(TableIdentifier name, DatasetResolver datasets) {
    return Scala.list(datasets.catalog().qualifyIdentifier(name).nameParts());
  }

  private static List<String> key(List<String> name) {
    return name.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
  }
}
