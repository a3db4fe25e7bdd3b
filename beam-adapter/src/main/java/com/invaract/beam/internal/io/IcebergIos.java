package com.invaract.beam.internal.io;

import static java.util.Objects.requireNonNull;

import com.invaract.beam.internal.dataset.TableDatasets;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.run.BeamEngine;
import com.invaract.beam.internal.schema.RowColumns;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.beam.sdk.io.iceberg.IcebergCatalogConfig;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/** {@code IcebergIO}, which {@code Managed} applies too. This class needs Iceberg's to load. */
final class IcebergIos {
  private static final Pattern TRANSFORM = Pattern.compile("\\w+\\(\\s*([^,)\\s]+).*");

  private IcebergIos() {}

  static StepRole read(AppliedIo io) {
    TableIdentifier name = io.call("getTableIdentifier").as(TableIdentifier.class);
    Table table = catalog(io).loadTable(name);
    return new StepRole.Source(dataset(io, name, table), IcebergColumns.of(table.schema()));
  }

  static StepRole write(AppliedIo io) {
    Reflected destinations = io.call("getDynamicDestinations");
    if (!destinations.isSet()) {
      TableIdentifier name = io.call("getTableIdentifier").as(TableIdentifier.class);
      return sink(io, name, requireNonNull(io.inputColumns()), partitionFields(io.transform()));
    }
    if (!destinations.is("io.iceberg.PortableIcebergDestinations")) {
      return StepRole.UnverifiableSink.computed();
    }
    // Managed fills the fields of each row into a template, such as db.orders_{country}.
    String template = destinations.field("interpolator").field("template").as(String.class);
    return template.contains("{")
        ? StepRole.UnverifiableSink.computed()
        : sink(
            io,
            TableIdentifier.parse(template),
            RowColumns.of(destinations.call("getDataSchema").as(Schema.class)),
            destinations.hasField("partitionFields")
                ? destinations.field("partitionFields").elements()
                : List.of());
  }

  private static List<Reflected> partitionFields(Reflected write) {
    return write.has("getPartitionFields")
        ? write.call("getPartitionFields").elements()
        : List.of();
  }

  /** A table that exists decides the columns and the partitioning. Else the write creates it. */
  private static StepRole sink(
      AppliedIo io, TableIdentifier name, List<Member> fields, List<Reflected> partitionFields) {
    Catalog catalog = catalog(io);
    if (!catalog.tableExists(name)) {
      List<Partitioning> keys =
          partitionFields.stream()
              .map(key -> key.as(String.class))
              .map(key -> new Partitioning(TRANSFORM.matcher(key).replaceFirst("$1"), key))
              .toList();
      return new StepRole.Sink(
          Destination.of(dataset(io, name, null), fields, SaveMode.APPEND, keys)
              .storingRowsAsGiven());
    }
    Table table = catalog.loadTable(name);
    return new StepRole.Sink(
        Destination.intoTable(
            dataset(io, name, table),
            IcebergColumns.of(table.schema()),
            fields,
            IcebergColumns.partitioning(table)));
  }

  private static Catalog catalog(AppliedIo io) {
    return io.call("getCatalogConfig").as(IcebergCatalogConfig.class).catalog();
  }

  private static DatasetRef dataset(AppliedIo io, TableIdentifier name, @Nullable Table table) {
    Reflected config = io.call("getCatalogConfig");
    String catalog = config.call("getCatalogName").text().orElse(BeamEngine.UNNAMED_CATALOG);
    Reflected properties = config.call("getCatalogProperties");
    Optional<String> service =
        properties.entry("uri").text().or(() -> properties.entry("warehouse").text());
    List<String> parts = new ArrayList<>(List.of(name.namespace().levels()));
    parts.add(name.name());
    return TableDatasets.iceberg(
        catalog, service.orElse(null), parts, table == null ? null : table.location());
  }
}
