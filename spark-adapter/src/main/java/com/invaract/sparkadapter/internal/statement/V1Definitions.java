package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.AlterTableAddColumnsCommand;
import org.apache.spark.sql.execution.command.AlterTableAddPartitionCommand;
import org.apache.spark.sql.execution.command.AlterTableRenameCommand;
import org.apache.spark.sql.execution.command.AlterTableRenamePartitionCommand;
import org.apache.spark.sql.execution.command.AlterTableSerDePropertiesCommand;
import org.apache.spark.sql.execution.command.AlterTableSetLocationCommand;
import org.apache.spark.sql.execution.command.AlterTableSetPropertiesCommand;
import org.apache.spark.sql.execution.command.AlterTableUnsetPropertiesCommand;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Commands that alter or move a table of the session's own catalog. */
final class V1Definitions {
  private final LogicalPlan command;
  private final DatasetResolver datasets;
  private final V1Tables tables;

  private V1Definitions(LogicalPlan command, DatasetResolver datasets) {
    this.command = command;
    this.datasets = datasets;
    this.tables = new V1Tables(datasets);
  }

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    return Optional.ofNullable(new V1Definitions(command, datasets).effect());
  }

  private @Nullable Effect effect() {
    if (command instanceof AlterTableAddColumnsCommand add) {
      return tables.on(
          add.table(),
          table -> altered(table, AlteredColumns.of(table, Scala.list(add.colsToAdd()), datasets)));
    }
    if (command instanceof AlterTableRenameCommand rename) {
      return tables.on(
          rename.oldName(),
          table ->
              Effect.all(
                  renamed(table, rename.newName()),
                  TableDeletions.ownsFiles(table)
                      ? new TableDeletions(command, datasets).ofDirectory(datasets.of(table))
                      : List.of()),
          view ->
              ViewCommands.renamed(
                  command,
                  datasets.of(view),
                  ViewCommands.named(beside(view, rename.newName()), datasets),
                  view.identifier().quotedString(),
                  datasets));
    }
    if (command instanceof AlterTableSetLocationCommand move) {
      return tables.on(
          move.tableName(),
          table ->
              move.partitionSpec().isDefined()
                  ? reread(table)
                  : moved(table, at(table, CatalogUtils.stringToURI(move.location()))));
    }
    if (command instanceof AlterTableAddPartitionCommand add) {
      List<String> locations =
          Scala.list(add.partitionSpecsAndLocs()).stream()
              .flatMap(partition -> Scala.optional(partition._2()).stream())
              .toList();
      return locations.isEmpty()
          ? Effect.NONE
          : tables.on(
              add.tableName(), table -> isInside(table, locations) ? Effect.NONE : adopting(table));
    }
    if (command instanceof AlterTableRenamePartitionCommand rename) {
      return tables.on(rename.tableName(), this::adopting);
    }
    if (command instanceof AlterTableSerDePropertiesCommand serde) {
      return tables.on(serde.tableName(), table -> ofSerde(serde, table));
    }
    if (command instanceof AlterTableSetPropertiesCommand set) {
      return ofProperties(set.tableName(), Scala.map(set.properties()));
    }
    if (command instanceof AlterTableUnsetPropertiesCommand unset) {
      return ofProperties(unset.tableName(), TableProperties.unset(unset.propKeys()));
    }
    return null;
  }

  private Effect ofSerde(AlterTableSerDePropertiesCommand serde, CatalogTable table) {
    Map<String, String> values =
        Scala.optional(serde.serdeProperties()).map(Scala::map).orElse(Map.of());
    if (serde.serdeClassName().isDefined() || Options.of(values).get("path").isPresent()) {
      return Statement.uncheckable(command, datasets).on(datasets.of(table));
    }
    // A partition has properties of its own, which may differ from the table's.
    Map<String, String> before =
        serde.partSpec().isEmpty() ? Scala.map(table.storage().properties()) : Map.of();
    return TableProperties.serdeChangesRows(before, values) ? reread(table) : Effect.NONE;
  }

  private Effect ofProperties(
      TableIdentifier name, Map<String, ? extends @Nullable String> values) {
    return values.keySet().stream().noneMatch(TableProperties::mayChangeRows)
        ? Effect.NONE
        : tables.on(
            name,
            table -> TableProperties.changeRows(table, values) ? reread(table) : Effect.NONE,
            view ->
                TableProperties.changeRows(view, values)
                    ? ViewCommands.reinterpreted(command, datasets.of(view))
                    : Effect.NONE);
  }

  private Change altered(CatalogTable result, WritePayload content) {
    return Change.of(Operation.ALTER, command, datasets.of(result), content)
        .partitionedBy(Scala.list(result.partitionColumnNames()));
  }

  /** The table loses the rows that it had, and gets those that are at the new location. */
  private Effect moved(CatalogTable before, CatalogTable after) {
    Change move = altered(after, new WritePayload.Moved(datasets.of(before), before.schema()));
    return move.target().equals(datasets.of(before)) ? move : move.withSaveMode(SaveMode.OVERWRITE);
  }

  private static TableIdentifier beside(CatalogTable table, TableIdentifier newName) {
    return new TableIdentifier(newName.table(), table.identifier().database());
  }

  private Change renamed(CatalogTable table, TableIdentifier newName) {
    TableIdentifier name = beside(table, newName);
    DatasetRef before = datasets.of(table);
    URI location =
        table.tableType().equals(CatalogTableType.MANAGED())
            ? datasets.catalog().defaultTablePath(name)
            : table.location();
    DatasetRef after =
        V2Definitions.renamed(
            before,
            List.of(datasets.storage().of(location)),
            List.of(name.database().get()),
            name.table());
    return Change.of(
            Operation.ALTER, command, after, new WritePayload.Moved(before, table.schema()))
        .partitionedBy(Scala.list(table.partitionColumnNames()));
  }

  private Change adopting(CatalogTable table) {
    return altered(table, new WritePayload.Adopted(table.schema()));
  }

  /** The table's rows become whatever its files give under the new properties. */
  private Change reread(CatalogTable table) {
    return adopting(table).withSaveMode(SaveMode.OVERWRITE);
  }

  /** Registering a directory of the table itself is what a repair does. */
  private boolean isInside(CatalogTable table, List<String> locations) {
    String root = datasets.storage().of(table.location()) + "/";
    org.apache.hadoop.fs.Path base = new org.apache.hadoop.fs.Path(table.location());
    return locations.stream()
        .allMatch(
            location ->
                datasets
                    .storage()
                    .of(new org.apache.hadoop.fs.Path(base, location).toUri())
                    .toString()
                    .startsWith(root));
  }

  private static CatalogTable at(CatalogTable table, URI location) {
    return SparkMethod.WITH_LOCATION.on(table, CatalogTable.class, Option.apply(location));
  }
}
