package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.SideDoors.Door;
import com.invaract.verification.spi.plan.SideDoors.Shows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.BaseMetadataTable;
import org.apache.iceberg.Table;
import org.apache.iceberg.spark.PathIdentifier;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.types.TypeUtil;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Iceberg's metadata columns and metadata tables, which hold partition values and bounds. */
final class IcebergSideDoors {
  private static final List<Door> OF_DATA =
      List.of(
          Door.of(Shows.PARTITION_FIELDS, "_file"), Door.of(Shows.PARTITION_FIELDS, "_partition"));
  private static final List<Door> OF_METADATA = new ArrayList<>();

  static {
    ofFileEntry(Shows.ALL_FIELDS, "lower_bounds", "upper_bounds", "row");
    ofFileEntry(
        Shows.PARTITION_FIELDS,
        "file_path",
        "partition",
        "referenced_data_file",
        "delete_file_path",
        "partition_summaries",
        "summary",
        "_file");
  }

  private IcebergSideDoors() {}

  static Optional<SideDoors> sideDoors(LogicalPlan leaf, DatasetResolver datasets) {
    if (!(leaf instanceof DataSourceV2Relation relation
        && relation.table() instanceof SparkTable table)) {
      return Optional.empty();
    }
    if (!(table.table() instanceof BaseMetadataTable metadata)) {
      return Optional.of(new SideDoors(OF_DATA, partitionColumns(table.table()), List.of()));
    }
    Table base = metadata.table();
    List<Door> doors = new ArrayList<>(OF_METADATA);
    for (String column : TypeUtil.indexNameById(base.schema().asStruct()).values()) {
      // The bounds of a nested field stand under its dotted name.
      for (List<String> field : List.of(List.of(column), List.of(column.split("\\.", -1)))) {
        for (String bound : List.of("lower_bound", "upper_bound")) {
          doors.add(new Door(List.of("readable_metrics", column, bound), Shows.ONE_FIELD, field));
        }
      }
    }
    return Optional.of(
        new SideDoors(doors, partitionColumns(base), described(relation, base, datasets)));
  }

  /** A table of manifest entries has these columns inside {@code data_file}. */
  private static void ofFileEntry(Shows shows, String... columns) {
    for (String column : columns) {
      OF_METADATA.add(Door.of(shows, column));
      OF_METADATA.add(Door.of(shows, "data_file", column));
    }
  }

  /** Covers every partition spec, since old files keep the paths they were written under. */
  private static List<String> partitionColumns(Table table) {
    return table.specs().values().stream()
        .flatMap(spec -> spec.fields().stream())
        .map(field -> table.schema().findColumnName(field.sourceId()))
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  private static List<Read> described(
      DataSourceV2Relation relation, Table base, DatasetResolver datasets) {
    Identifier name = Scala.orNull(relation.identifier());
    Identifier parent = null;
    if (name != null && !(name instanceof PathIdentifier) && name.namespace().length > 0) {
      int last = name.namespace().length - 1;
      parent = Identifier.of(Arrays.copyOf(name.namespace(), last), name.namespace()[last]);
    }
    TableHandle handle =
        new TableHandle(
            SparkReflection.construct(SparkTable.class, base, false),
            Scala.orNull(relation.catalog()),
            parent,
            Options.NONE);
    return datasets.of(handle).stream().map(dataset -> new Read(dataset, List.of())).toList();
  }
}
