package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.V2Definitions;
import com.invaract.sparkadapter.internal.statement.V2Writes;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedTable;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.catalyst.plans.logical.SetTableLocation;
import org.apache.spark.sql.catalyst.plans.logical.SetTableProperties;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.plans.logical.UnsetTableProperties;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;

/** The properties through which an Iceberg table's rows are moved, hidden or rolled back. */
record IcebergProperties(LogicalPlan command, DatasetResolver datasets) {
  private static final List<String> DIRECTORIES =
      List.of(
          "write.data.path",
          "write.object-storage.path",
          "write.folder-storage.path",
          "write.metadata.path",
          "location");
  private static final String LOCATION_PROVIDER = "write.location-provider.impl";

  /** Says which column of an imported file is which of the table's. */
  private static final String NAME_MAPPING = "schema.name-mapping.default";

  Optional<Effect> effect() {
    if (command.children().size() != 1
        || !(command.children().head() instanceof ResolvedTable resolved
            && resolved.table() instanceof SparkTable table)) {
      return Optional.empty();
    }
    Options before = Options.of(table.table().properties());
    if (command instanceof SetTableLocation move) {
      // The rows stay, since the metadata names each file in full.
      return Optional.of(V2Definitions.relocated(command, resolved, move.location(), datasets));
    }
    if (command instanceof SetTableProperties set) {
      return Optional.of(set(resolved, before, Options.of(set.properties())));
    }
    if (command instanceof UnsetTableProperties unset) {
      // Without a directory of its own, new files go back to the table's.
      boolean unmaps =
          Scala.list(unset.propertyKeys()).contains(NAME_MAPPING)
              && before.get(NAME_MAPPING).isPresent();
      return Optional.of(unmaps ? remapped(TableHandle.of(resolved)) : Effect.NONE);
    }
    return Optional.empty();
  }

  /** A new table that is to keep its files in another, declared dataset. */
  List<Effect> ofNewTable(V2CreateTablePlan create) {
    TableSpecBase spec =
        create instanceof CreateTable empty
            ? empty.tableSpec()
            : create instanceof ReplaceTable replace ? replace.tableSpec() : V2Writes.spec(command);
    Options properties = Options.of(spec.properties());
    List<String> given = DIRECTORIES.stream().flatMap(key -> properties.get(key).stream()).toList();
    if (given.isEmpty() || !(create.name() instanceof ResolvedIdentifier name)) {
      return List.of();
    }
    DatasetRef table = datasets.ofNew(name.catalog(), name.identifier(), spec);
    return "iceberg".equals(table.format())
        ? given.stream().map(directory -> storedIn(directory, table)).toList()
        : List.of();
  }

  /** The effect of keeping this table's files in a directory, which no other dataset may own. */
  Effect storedIn(String directory, DatasetRef table) {
    DatasetRef files = DatasetRef.of(datasets.storage().of(directory), null);
    return isInside(directory, table)
        ? Effect.NONE
        : Effect.Definition.of(
            command,
            files,
            () ->
                Effect.Refused.of(
                    command,
                    "would put files of " + table.describe() + " into " + files.location(),
                    "Choose a directory that is not a declared dataset."));
  }

  private Effect set(ResolvedTable resolved, Options before, Options values) {
    TableHandle table = TableHandle.of(resolved);
    Predicate<String> changes =
        key -> values.get(key).isPresent() && !values.get(key).equals(before.get(key));
    if (changes.test(LOCATION_PROVIDER)) {
      return Statement.uncheckable(command, datasets).on(datasets.of(table).get(0));
    }
    IcebergSnapshots snapshots = new IcebergSnapshots(command, table, datasets);
    List<Effect> effects = new ArrayList<>();
    values.get("current-snapshot-id").ifPresent(id -> effects.add(snapshots.rollback()));
    values.get("cherry-pick-snapshot-id").ifPresent(id -> effects.add(snapshots.cherryPick(id)));
    if (changes.test(NAME_MAPPING)) {
      effects.add(remapped(table));
    }
    DIRECTORIES.stream()
        .filter(changes)
        .flatMap(key -> values.get(key).stream())
        .filter(directory -> !isInside(directory, datasets.of(table).get(0)))
        .map(directory -> V2Definitions.relocated(command, resolved, directory, datasets))
        .forEach(effects::add);
    return new Effect.Several(effects);
  }

  private Effect remapped(TableHandle table) {
    return V2Definitions.altered(
            command, table, new WritePayload.Adopted(V2Definitions.schema(table)), datasets)
        .withSaveMode(SaveMode.OVERWRITE);
  }

  private boolean isInside(String directory, DatasetRef table) {
    Address.Storage place = datasets.storage().of(directory);
    return table.storage().filter(home -> home.contains(place)).isPresent();
  }
}
