package com.invaract.sparkadapter.internal.provenance;

import com.invaract.enforcement.spi.DraftHint;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;

/** Finds the table that a command creates, if the catalog doesn't have it yet. */
final class NewTables {
  private NewTables() {}

  static Optional<DraftHint> createdBy(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof CreateTableLikeCommand like) {
      return ifAbsent(like.targetTable(), like.fileFormat().locationUri().isDefined(), datasets);
    }
    if (command instanceof V2CreateTablePlan create
        && create.name() instanceof ResolvedIdentifier id
        && id.catalog() instanceof TableCatalog catalog
        && !catalog.tableExists(id.identifier())) {
      boolean isExternal =
          member(command, TableSpec.class)
              .filter(
                  spec ->
                      spec.location().isDefined()
                          || Options.of(spec.options()).get("path").isPresent())
              .isPresent();
      return Optional.of(new DraftHint.Creation(named(id), isExternal));
    }
    // The commands of the session's catalog, Hive's among them, share no interface.
    return command.nodeName().startsWith("Create")
        ? member(command, CatalogTable.class)
            .flatMap(
                table ->
                    ifAbsent(
                        table.identifier(),
                        !table.tableType().equals(CatalogTableType.MANAGED()),
                        datasets))
        : Optional.empty();
  }

  static DatasetRef named(TableIdentifier table, DatasetResolver datasets) {
    return named(Scala.list(datasets.catalog().qualifyIdentifier(table).nameParts()));
  }

  static DatasetRef named(ResolvedIdentifier table) {
    List<String> parts = new ArrayList<>(List.of(table.catalog().name()));
    parts.addAll(List.of(table.identifier().namespace()));
    parts.add(table.identifier().name());
    return named(parts);
  }

  private static DatasetRef named(List<String> parts) {
    return DatasetRef.of(new Address.Table(parts), null);
  }

  private static Optional<DraftHint> ifAbsent(
      TableIdentifier table, boolean isExternal, DatasetResolver datasets) {
    return datasets.catalog().tableExists(table)
        ? Optional.empty()
        : Optional.of(new DraftHint.Creation(named(table, datasets), isExternal));
  }

  private static <T> Optional<T> member(LogicalPlan command, Class<T> type) {
    return IntStream.range(0, command.productArity())
        .mapToObj(command::productElement)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst();
  }
}
