package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Cleanup;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.V1Table;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.execution.command.LoadDataCommand;
import org.apache.spark.sql.util.PartitioningUtils;
import scala.Option;
import scala.collection.immutable.Map;

/** The files that go with a table, and may be those of other datasets. */
record TableDeletions(LogicalPlan command, DatasetResolver datasets) {
  /** A managed table takes its directory with it, and its partitions wherever they are. */
  List<Effect> ofTable(CatalogTable table) {
    if (!ownsFiles(table)) {
      return List.of();
    }
    List<Effect> deletions = new ArrayList<>(ofDirectory(datasets.of(table)));
    deletions.addAll(elsewhere(table, Option.empty()));
    return deletions;
  }

  List<Effect> ofTable(TableHandle table) {
    if (table.table() instanceof V1Table v1) {
      return ofTable(v1.v1Table());
    }
    return Options.of(table.table().properties()).is(TableCatalog.PROP_EXTERNAL, "true")
        ? List.of()
        : ofDirectory(datasets.of(table).get(0));
  }

  List<Effect> ofPartitions(CatalogTable table, List<Map<String, String>> specs) {
    return ownsFiles(table)
        ? specs.stream()
            .flatMap(spec -> elsewhere(table, normalized(table, spec)).stream())
            .toList()
        : List.of();
  }

  Option<Map<String, String>> normalized(CatalogTable table, Map<String, String> spec) {
    return Option.apply(
        PartitioningUtils.normalizePartitionSpec(
            spec,
            table.partitionSchema(),
            table.identifier().quotedString(),
            datasets.conf().resolver()));
  }

  /** The partitions that are stored outside their table's directory. */
  private List<Effect> elsewhere(CatalogTable table, Option<Map<String, String>> spec) {
    if (table.partitionColumnNames().isEmpty()
        || !(table.tracksPartitionsInCatalog() || DDLUtils.isHiveTable(table))) {
      return List.of();
    }
    Address.Storage home = datasets.storage().of(datasets.location(table));
    return Scala.list(datasets.catalog().listPartitions(table.identifier(), spec)).stream()
        .flatMap(partition -> Scala.optional(partition.storage().locationUri()).stream())
        .map(datasets.storage()::of)
        .filter(directory -> !home.contains(directory))
        .map(directory -> deletion(Cleanup.of(directory)))
        .toList();
  }

  List<Effect> ofDirectory(DatasetRef table) {
    return table.storage().map(directory -> deletion(Cleanup.of(directory))).stream().toList();
  }

  /** Unless they are local, the files are moved and not copied. */
  List<Effect> ofSource(LoadDataCommand load) {
    if (load.isLocal()) {
      return List.of();
    }
    String withoutGlob = load.path().replaceFirst("[^/]*[*?{\\[].*", "");
    return List.of(
        deletion(
            new Cleanup(
                datasets.storage().of(withoutGlob.isEmpty() ? "." : withoutGlob),
                Cleanup.Extent.VISIBLE_FILES,
                null)));
  }

  static boolean ownsFiles(CatalogTable table) {
    return table.tableType().equals(CatalogTableType.MANAGED())
        || Options.of(table.properties()).is("external.table.purge", "true");
  }

  private Effect deletion(Cleanup cleanup) {
    return new Effect.Deletion(command.nodeName(), cleanup);
  }
}
