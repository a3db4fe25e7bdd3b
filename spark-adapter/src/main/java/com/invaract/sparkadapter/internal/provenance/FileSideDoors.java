package com.invaract.sparkadapter.internal.provenance;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.StreamShim;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.SideDoors.Door;
import com.invaract.verification.spi.plan.SideDoors.Shows;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitioningAwareFileIndex;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.jspecify.annotations.Nullable;

/** The ways in which a file source shows a field outside its column: raw records and paths. */
final class FileSideDoors {
  private static final Set<String> PARSED = Set.of("json", "csv", "xml");
  private static final String METADATA_COLUMN = "__metadata_col";

  private final LogicalPlan leaf;
  private final List<Door> doors = new ArrayList<>();
  private final Set<String> partitionColumns = new LinkedHashSet<>();

  private FileSideDoors(LogicalPlan leaf) {
    this.leaf = leaf;
  }

  static SideDoors of(LogicalPlan leaf, List<Read> reads, DatasetResolver datasets) {
    if (reads.isEmpty()) {
      return SideDoors.NONE;
    }
    FileSideDoors found = new FileSideDoors(leaf);
    Options options = found.readSource();
    found.addRecords(String.valueOf(reads.get(0).dataset().format()), options, datasets);
    List<Read> below =
        directoriesBelow(leaf, options)
            .map(directory -> DatasetRef.of(datasets.storage().of(directory.toUri()), null))
            .map(directory -> new Read(directory, List.of()))
            .toList();
    // After a recursive lookup Spark has no partition columns, but the paths still hold values.
    Stream.concat(reads.stream(), below.stream())
        .forEach(read -> found.addDirectories(read.dataset()));
    for (Attribute column : Scala.list(leaf.output())) {
      if (column.metadata().contains(METADATA_COLUMN)) {
        found.doors.add(Door.of(Shows.PARTITION_FIELDS, column.name(), "file_path"));
      }
    }
    return new SideDoors(true, found.doors, List.copyOf(found.partitionColumns), List.of(), below);
  }

  /** The files that Spark has already listed for this relation; none when it has not. */
  static List<Path> listedFiles(LogicalPlan leaf) {
    return index(leaf) instanceof PartitioningAwareFileIndex index
        ? Scala.list(index.allFiles()).stream().map(FileStatus::getPath).toList()
        : List.of();
  }

  /** Spark wants all partitions under one directory, so the first one shows it. */
  private static Stream<Path> directoriesBelow(LogicalPlan leaf, Options options) {
    if (options.is("recursiveFileLookup", "true")) {
      return listedFiles(leaf).stream().map(Path::getParent).distinct();
    }
    if (!(index(leaf) instanceof PartitioningAwareFileIndex index)
        || index.partitionSpec().partitions().isEmpty()) {
      return Stream.empty();
    }
    Path base = index.partitionSpec().partitions().head().path();
    while (StoragePaths.isPartitionDirectory(base.getName())) {
      base = base.getParent();
    }
    return index.rootPaths().contains(base) ? Stream.empty() : Stream.of(base);
  }

  private static @Nullable FileIndex index(LogicalPlan leaf) {
    if (leaf instanceof LogicalRelation v1 && v1.relation() instanceof HadoopFsRelation files) {
      return files.location();
    }
    return leaf instanceof DataSourceV2Relation v2 && v2.table() instanceof FileTable files
        ? files.fileIndex()
        : null;
  }

  /** Notes the source's partition columns, and returns its options. */
  private Options readSource() {
    if (leaf instanceof LogicalRelation v1 && v1.relation() instanceof HadoopFsRelation files) {
      partitionColumns.addAll(List.of(files.partitionSchema().fieldNames()));
      return Options.of(files.options());
    }
    if (leaf instanceof DataSourceV2Relation v2) {
      TableHandle.of(v2).partitioning().forEach(key -> partitionColumns.add(key.column()));
      return Options.of(v2.options());
    }
    DataSource source = StreamShim.source(leaf).orElse(null);
    if (source != null) {
      partitionColumns.addAll(Scala.list(source.sourceInfo().partitionColumns()));
      return Options.of(source.options());
    }
    if (leaf instanceof StreamingRelationV2 stream) {
      TableHandle.partitioning(List.of(stream.table().partitioning()))
          .forEach(key -> partitionColumns.add(key.column()));
      return Options.of(stream.extraOptions());
    }
    if (leaf instanceof HiveTableRelation hive) {
      partitionColumns.addAll(Scala.list(hive.tableMeta().partitionColumnNames()));
    }
    return Options.NONE;
  }

  private void addRecords(String format, Options options, DatasetResolver datasets) {
    if (PARSED.contains(format)) {
      String corrupt =
          options
              .get("columnNameOfCorruptRecord")
              .orElseGet(() -> datasets.conf().columnNameOfCorruptRecord());
      doors.add(Door.of(Shows.ALL_FIELDS, corrupt));
      options
          .get("singleVariantColumn")
          .ifPresent(name -> doors.add(Door.of(Shows.ALL_FIELDS, name)));
    }
    if (format.equals("csv") && !options.is("header", "true")) {
      addToDataColumns(Shows.UNREAD_FIELDS_IF_UNDECLARED);
    } else if (format.equals("text")) {
      addToDataColumns(
          leaf instanceof HiveTableRelation
              ? Shows.UNREAD_FIELDS_IF_UNDECLARED
              : Shows.UNREAD_FIELDS);
    } else if (format.equals("binaryfile")) {
      doors.add(Door.of(Shows.UNREAD_FIELDS, "content"));
      doors.add(Door.of(Shows.PARTITION_FIELDS, "path"));
    }
  }

  private void addDirectories(DatasetRef dataset) {
    if (dataset.addresses().get(0) instanceof Address.Storage storage) {
      for (String segment : storage.segments()) {
        if (segment.indexOf('=') > 0) {
          partitionColumns.add(segment.substring(0, segment.indexOf('=')));
        } else if (segment.equals("_delta_log")
            || (segment.equals("metadata") && "avro".equals(dataset.format()))) {
          // Delta's log and Iceberg's manifests have each column's least and greatest value.
          addToDataColumns(Shows.ALL_FIELDS);
        }
      }
    }
  }

  private void addToDataColumns(Shows shows) {
    for (Attribute column : Scala.list(leaf.output())) {
      if (!partitionColumns.contains(column.name())
          && !column.metadata().contains(METADATA_COLUMN)) {
        doors.add(Door.of(shows, column.name()));
      }
    }
  }
}
