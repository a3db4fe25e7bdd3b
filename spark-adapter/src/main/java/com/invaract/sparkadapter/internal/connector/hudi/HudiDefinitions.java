package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.TableCreation;
import com.invaract.sparkadapter.internal.statement.V2Definitions;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Cleanup;
import com.invaract.verification.spi.facts.OverwriteBounds;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.NoSuchDatabaseException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.execution.command.AlterTableAddColumnsCommand;
import org.apache.spark.sql.execution.command.AlterTableRenameCommand;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.types.StructField;
import scala.Option;

/** Hudi's DDL, judged as the commands of Spark's that it stands in for. */
record HudiDefinitions(LogicalPlan command, DatasetResolver datasets) {
  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    return new HudiDefinitions(command, datasets).effect().map(HudiColumns::withoutMeta);
  }

  private Optional<Effect> effect() {
    return switch (command.nodeName()) {
      case "CreateHoodieTableCommand" ->
          Optional.of(new TableCreation(command, datasets).of(table()));
      case "CreateHoodieTableLikeCommand" ->
          asSparks(
              new CreateTableLikeCommand(
                  name("targetTable"),
                  name("sourceTable"),
                  Accessors.get(command, CatalogStorageFormat.class, "fileFormat"),
                  Option.apply(HudiConnector.FORMAT),
                  Scala.emptyMap(),
                  false));
      case "AlterHoodieTableAddColumnsCommand" ->
          asSparks(
              new AlterTableAddColumnsCommand(
                  name("tableId"), Scala.seq(list("colsToAdd", StructField.class))));
      case "AlterHoodieTableRenameCommand" ->
          asSparks(new AlterTableRenameCommand(name("oldName"), name("newName"), false));
      case "AlterTableCommand" -> Optional.of(altered(list("changes", TableChange.class)));
      case "DropHoodieTableCommand" -> {
        boolean purges = Accessors.get(command, Boolean.class, "purge");
        yield removal(
            List.of(), table -> purges || table.tableType().equals(CatalogTableType.MANAGED()));
      }
      case "TruncateHoodieTableCommand" -> {
        Option<?> partition = Accessors.get(command, Option.class, "partitionSpec");
        yield removal(Scala.optional(partition).stream().toList(), table -> partition.isEmpty());
      }
      case "AlterHoodieTableDropPartitionCommand" ->
          removal(list("partitionSpecs", Object.class), table -> false);
      default -> Optional.empty();
    };
  }

  /** Unlike Spark, Hudi may clear the directory of an external table too. */
  private Optional<Effect> removal(List<?> partitions, Predicate<CatalogTable> clearsDirectory) {
    TableIdentifier name = name("tableIdentifier");
    CatalogTable table;
    try {
      table = datasets.catalog().getTableMetadata(name);
    } catch (NoSuchDatabaseException | NoSuchTableException absent) {
      return Optional.of(Effect.NONE);
    }
    DatasetRef target = datasets.of(table);
    List<List<String>> keys =
        partitions.stream()
            .map(spec -> Scala.map((scala.collection.Map<?, ?>) spec).keySet())
            .map(names -> names.stream().map(String::valueOf).toList())
            .toList();
    return Optional.of(
        Effect.all(
            Change.removal(command, target).boundedBy(OverwriteBounds.common(keys)),
            target
                .storage()
                .filter(directory -> clearsDirectory.test(table))
                .map(directory -> new Effect.Deletion(command.nodeName(), Cleanup.of(directory)))
                .stream()
                .toList()));
  }

  /** The one command for every change of columns and properties, under schema on read. */
  private Effect altered(List<TableChange> changes) {
    return V2Definitions.ofColumns(
        command,
        changes.stream().filter(TableChange.ColumnChange.class::isInstance).toList(),
        new TableHandle(new V1Table(table()), null, null, Options.NONE),
        datasets);
  }

  private Optional<Effect> asSparks(LogicalPlan sparks) {
    return Statement.asSparkRunsIt(sparks, datasets);
  }

  private CatalogTable table() {
    return Accessors.get(command, CatalogTable.class, "table");
  }

  private TableIdentifier name(String accessor) {
    return Accessors.get(command, TableIdentifier.class, accessor);
  }

  private <T> List<T> list(String accessor, Class<T> type) {
    return Scala.list((scala.collection.Seq<?>) Accessors.get(command, Object.class, accessor))
        .stream()
        .map(type::cast)
        .toList();
  }
}
