package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.DataType;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.verification.internal.facts.DatasetRef;
import com.invaract.verification.internal.facts.Operation;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchDatabaseException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.CatalogUtils;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.command.AlterTableAddColumnsCommand;
import org.apache.spark.sql.execution.command.AlterTableAddPartitionCommand;
import org.apache.spark.sql.execution.command.AlterTableDropPartitionCommand;
import org.apache.spark.sql.execution.command.AlterTableRenameCommand;
import org.apache.spark.sql.execution.command.AlterTableRenamePartitionCommand;
import org.apache.spark.sql.execution.command.AlterTableSerDePropertiesCommand;
import org.apache.spark.sql.execution.command.AlterTableSetLocationCommand;
import org.apache.spark.sql.execution.command.DropDatabaseCommand;
import org.apache.spark.sql.execution.command.DropTableCommand;
import org.apache.spark.sql.execution.command.LoadDataCommand;
import org.apache.spark.sql.execution.command.TruncateTableCommand;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.PartitioningUtils;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Commands that drop, empty, alter or move a table of the session's own catalog. */
final class V1Definitions {
  private final LogicalPlan command;
  private final Datasets datasets;

  private V1Definitions(LogicalPlan command, Datasets datasets) {
    this.command = command;
    this.datasets = datasets;
  }

  static Optional<Effect> effect(LogicalPlan command, Datasets datasets) {
    return Optional.ofNullable(new V1Definitions(command, datasets).effect());
  }

  private @Nullable Effect effect() {
    if (command instanceof DropTableCommand drop) {
      return drop.isView() ? Effect.NONE : on(drop.tableName(), this::removal);
    }
    if (command instanceof TruncateTableCommand truncate) {
      return on(truncate.tableName(), this::removal);
    }
    if (command instanceof AlterTableDropPartitionCommand drop) {
      return on(
          drop.tableName(),
          table -> drop.ifExists() && !hasAny(table, drop) ? Effect.NONE : removal(table));
    }
    if (command instanceof DropDatabaseCommand drop) {
      boolean dropsTables =
          drop.cascade() && datasets.catalog().databaseExists(drop.databaseName());
      return dropsTables
          ? V2Definitions.cascade(command, List.of(Datasets.SESSION_CATALOG, drop.databaseName()))
          : Effect.NONE;
    }
    if (command instanceof LoadDataCommand load) {
      return on(
          load.table(),
          table ->
              Effect.Refused.of(
                      command,
                      "moves files into a table without reading them",
                      "Read the files with Spark and INSERT their rows.")
                  .on(datasets.of(table)));
    }
    if (command instanceof AlterTableAddColumnsCommand add) {
      List<DataType.Member> added =
          SparkTypes.members(
              new StructType(Scala.list(add.colsToAdd()).toArray(StructField[]::new)));
      return on(
          add.table(),
          table ->
              altered(
                  table,
                  new Content.Kept(
                      Stream.concat(SparkTypes.members(table.schema()).stream(), added.stream())
                          .toList(),
                      added)));
    }
    if (command instanceof AlterTableRenameCommand rename) {
      return rename.isView()
          ? Effect.NONE
          : on(rename.oldName(), table -> renamed(table, rename.newName()));
    }
    if (command instanceof AlterTableSetLocationCommand move) {
      return on(
          move.tableName(),
          table ->
              move.partitionSpec().isDefined()
                  ? adopting(table)
                  : moved(table, at(table, CatalogUtils.stringToURI(move.location()))));
    }
    if (command instanceof AlterTableAddPartitionCommand add) {
      List<String> locations =
          Scala.list(add.partitionSpecsAndLocs()).stream()
              .flatMap(partition -> Scala.optional(partition._2()).stream())
              .toList();
      return locations.isEmpty()
          ? Effect.NONE
          : on(
              add.tableName(), table -> isInside(table, locations) ? Effect.NONE : adopting(table));
    }
    if (command instanceof AlterTableRenamePartitionCommand rename) {
      return on(rename.tableName(), this::adopting);
    }
    if (command instanceof AlterTableSerDePropertiesCommand serde) {
      boolean rereads =
          serde.serdeClassName().isDefined()
              || Scala.optional(serde.serdeProperties())
                  .flatMap(properties -> Options.of(properties).get("path"))
                  .isPresent();
      return rereads
          ? on(serde.tableName(), table -> Statement.uncheckable(command).on(datasets.of(table)))
          : Effect.NONE;
    }
    return null;
  }

  /** A view holds no rows, and for a table that isn't there Spark does nothing or fails. */
  private Effect on(TableIdentifier name, Function<CatalogTable, Effect> effect) {
    if (datasets.catalog().isTempView(name)) {
      return Effect.NONE;
    }
    CatalogTable table;
    try {
      table = datasets.catalog().getTableMetadata(name);
    } catch (Exception e) {
      if (e instanceof NoSuchTableException
          || e instanceof NoSuchDatabaseException
          || e instanceof NoSuchNamespaceException) {
        return Effect.NONE;
      }
      throw new IllegalStateException("can't look up the table " + name, e);
    }
    return table.tableType().equals(CatalogTableType.VIEW()) ? Effect.NONE : effect.apply(table);
  }

  private Effect removal(CatalogTable table) {
    return Change.removal(command, datasets.of(table));
  }

  private boolean hasAny(CatalogTable table, AlterTableDropPartitionCommand drop) {
    return Scala.list(drop.specs()).stream()
        .anyMatch(
            spec ->
                !datasets
                    .catalog()
                    .listPartitionNames(
                        table.identifier(),
                        Option.apply(
                            PartitioningUtils.normalizePartitionSpec(
                                spec,
                                table.partitionSchema(),
                                table.identifier().quotedString(),
                                datasets.conf().resolver())))
                    .isEmpty());
  }

  private Change altered(CatalogTable result, Content content) {
    return Change.of(Operation.ALTER, command, datasets.of(result), content)
        .partitionedBy(Scala.list(result.partitionColumnNames()));
  }

  private Change moved(CatalogTable before, CatalogTable after) {
    return altered(after, new Content.Moved(datasets.of(before), before.schema()));
  }

  private Change renamed(CatalogTable table, TableIdentifier newName) {
    TableIdentifier name = new TableIdentifier(newName.table(), table.identifier().database());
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
    return Change.of(Operation.ALTER, command, after, new Content.Moved(before, table.schema()))
        .partitionedBy(Scala.list(table.partitionColumnNames()));
  }

  private Effect adopting(CatalogTable table) {
    return altered(table, new Content.Adopted(table.schema()));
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
    CatalogStorageFormat s = table.storage();
    return table.withNewStorage(
        Option.apply(location),
        s.inputFormat(),
        s.outputFormat(),
        s.compressed(),
        s.serde(),
        s.properties());
  }
}
