package com.invaract.sparkadapter.internal.statement;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.OverwriteBounds;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.analysis.PartitionSpec;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedNamespace;
import org.apache.spark.sql.catalyst.analysis.ResolvedPartitionSpec;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.AddPartitions;
import org.apache.spark.sql.catalyst.plans.logical.AlterTableCommand;
import org.apache.spark.sql.catalyst.plans.logical.DropNamespace;
import org.apache.spark.sql.catalyst.plans.logical.DropPartitions;
import org.apache.spark.sql.catalyst.plans.logical.DropTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.RenamePartitions;
import org.apache.spark.sql.catalyst.plans.logical.RenameTable;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.catalyst.plans.logical.SetTableLocation;
import org.apache.spark.sql.catalyst.plans.logical.SetTableProperties;
import org.apache.spark.sql.catalyst.plans.logical.TruncatePartition;
import org.apache.spark.sql.catalyst.plans.logical.TruncateTable;
import org.apache.spark.sql.catalyst.plans.logical.UnsetTableProperties;
import org.apache.spark.sql.connector.catalog.CatalogV2Util;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.connector.catalog.V2TableWithV1Fallback;
import org.apache.spark.sql.types.StructType;

/** Commands that drop, empty, alter or move a table of any DataSource V2 catalog. */
public final class V2Definitions {
  private V2Definitions() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof DropTable drop && drop.child() instanceof ResolvedIdentifier name) {
      return Optional.of(
          ifThere(
              name,
              table ->
                  Effect.all(
                      Change.removal(command, datasets.of(table).get(0)),
                      new TableDeletions(command, datasets).ofTable(table))));
    }
    if (command instanceof ReplaceTable replace
        && replace.name() instanceof ResolvedIdentifier name) {
      return Optional.of(ifThere(name, table -> emptied(replace, datasets.of(table).get(0))));
    }
    if (command instanceof DropNamespace drop
        && drop.namespace() instanceof ResolvedNamespace namespace) {
      return Optional.of(new DatabaseDrops(command, datasets).of(namespace, drop.cascade()));
    }
    if (command instanceof SetTableProperties
        || command instanceof UnsetTableProperties
        || (command instanceof AddPartitions add && !hasLocation(add))
        || (command instanceof RenameTable rename && rename.isView())) {
      return Optional.of(Effect.NONE);
    }
    if (command.children().size() != 1
        || !(command.children().head() instanceof ResolvedTable resolved)) {
      return Optional.empty();
    }
    TableHandle table = TableHandle.of(resolved);
    if (command instanceof TruncateTable
        || command instanceof TruncatePartition
        || command instanceof DropPartitions) {
      return Optional.of(
          Change.removal(command, datasets.of(table).get(0)).boundedBy(partitionKeys(command)));
    }
    if (command instanceof RenamePartitions || command instanceof AddPartitions) {
      return Optional.of(
          altered(command, table, new WritePayload.Adopted(schema(table)), datasets));
    }
    if (command instanceof RenameTable rename) {
      Change move = renamed(rename, resolved, datasets);
      DatasetRef before = datasets.of(table).get(0);
      return Optional.of(
          move.target().storage().equals(before.storage())
              ? move
              : Effect.all(move, new TableDeletions(command, datasets).ofDirectory(before)));
    }
    if (command instanceof SetTableLocation move) {
      Change moved = relocated(command, resolved, move.location(), datasets);
      boolean stays = moved.target().storage().equals(datasets.of(table).get(0).storage());
      return Optional.of(stays ? moved : moved.withSaveMode(SaveMode.OVERWRITE));
    }
    return command instanceof AlterTableCommand alter
        ? Optional.of(ofColumns(command, Scala.list(alter.changes()), table, datasets))
        : Optional.empty();
  }

  /** A change that leaves the table where it is. */
  public static Change altered(
      LogicalPlan command, TableHandle table, WritePayload content, DatasetResolver datasets) {
    return Change.of(Operation.ALTER, command, datasets.of(table).get(0), content)
        .withPartitioning(table.partitioning());
  }

  public static StructType schema(TableHandle table) {
    return CatalogV2Util.v2ColumnsToStructType(table.table().columns());
  }

  /** The table under its own name, at another location. */
  public static Change relocated(
      LogicalPlan command, ResolvedTable resolved, String location, DatasetResolver datasets) {
    TableHandle table = TableHandle.of(resolved);
    DatasetRef before = datasets.of(table).get(0);
    List<Address> stored = List.of(datasets.storage().of(location));
    DatasetRef after =
        before.catalog() == null
            ? new DatasetRef(stored, before.format(), null)
            : renamed(
                before,
                stored,
                List.of(resolved.identifier().namespace()),
                resolved.identifier().name());
    return moved(command, table, before, after);
  }

  private static OverwriteBounds partitionKeys(LogicalPlan removal) {
    List<PartitionSpec> partitions =
        removal instanceof DropPartitions drop
            ? Scala.list(drop.parts())
            : removal instanceof TruncatePartition truncate
                ? List.of(truncate.partitionSpec())
                : List.of();
    return OverwriteBounds.common(
        partitions.stream()
            .map(spec -> Scala.list(((ResolvedPartitionSpec) spec).names()))
            .toList());
  }

  private static boolean hasLocation(AddPartitions add) {
    return Scala.list(add.parts()).stream()
        .anyMatch(
            part -> part instanceof ResolvedPartitionSpec spec && spec.location().isDefined());
  }

  static DatasetRef renamed(
      DatasetRef before, List<Address> stored, List<String> namespace, String table) {
    CatalogIdentity entry =
        requireNonNull(
            before.catalog(), "a table that is addressed by its path has no name to change");
    return DatasetResolver.registered(
        stored,
        before.format(),
        new CatalogIdentity(
            entry.technology(), entry.catalogName(), entry.location(), namespace, table));
  }

  private static Effect ifThere(ResolvedIdentifier name, Function<TableHandle, Effect> effect) {
    return TableHandle.load(name.catalog(), name.identifier())
        .filter(
            found ->
                !(found.table() instanceof V1Table v1
                    && v1.v1Table().tableType().equals(CatalogTableType.VIEW())))
        .map(effect)
        .orElse(Effect.NONE);
  }

  /** A REPLACE without a query overwrites the table with no rows. */
  public static Change emptied(ReplaceTable replace, DatasetRef before) {
    String format =
        Scala.optional(replace.tableSpec().provider())
            .map(Formats::canonical)
            .orElse(before.format());
    return Change.of(
            Operation.ALTER,
            replace,
            new DatasetRef(before.addresses(), format, before.catalog()),
            new WritePayload.Kept(SparkTypes.members(replace.tableSchema())))
        .withSaveMode(SaveMode.OVERWRITE)
        .withPartitioning(TableHandle.partitioning(Scala.list(replace.partitioning())));
  }

  private static Change renamed(
      RenameTable rename, ResolvedTable resolved, DatasetResolver datasets) {
    TableHandle table = TableHandle.of(resolved);
    DatasetRef before = datasets.of(table).get(0);
    List<String> parts = Scala.list(rename.newName());
    String name = parts.remove(parts.size() - 1);
    List<String> namespace = parts.isEmpty() ? List.of(resolved.identifier().namespace()) : parts;
    if (namespace.size() > 1 && namespace.get(0).equalsIgnoreCase(resolved.catalog().name())) {
      namespace = namespace.subList(1, namespace.size());
    }
    List<Address> stored =
        before.addresses().stream().filter(address -> address instanceof Address.Storage).toList();
    if (table.table() instanceof V2TableWithV1Fallback inMetastore
        && inMetastore.v1Table().tableType().equals(CatalogTableType.MANAGED())) {
      stored =
          List.of(
              datasets
                  .storage()
                  .of(
                      datasets
                          .catalog()
                          .defaultTablePath(
                              DatasetResolver.inMetastore(
                                  Identifier.of(namespace.toArray(String[]::new), name)))));
    }
    return moved(rename, table, before, renamed(before, stored, namespace, name));
  }

  private static Change moved(
      LogicalPlan command, TableHandle table, DatasetRef before, DatasetRef after) {
    return Change.of(Operation.ALTER, command, after, new WritePayload.Moved(before, schema(table)))
        .withPartitioning(table.partitioning());
  }

  public static Effect ofColumns(
      LogicalPlan command, List<TableChange> changes, TableHandle table, DatasetResolver datasets) {
    if (changes.stream().allMatch(change -> change instanceof TableChange.UpdateColumnComment)) {
      return Effect.NONE;
    }
    return altered(command, table, AlteredColumns.of(table, changes, datasets), datasets);
  }
}
