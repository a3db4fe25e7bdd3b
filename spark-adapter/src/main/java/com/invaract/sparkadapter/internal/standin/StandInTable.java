package com.invaract.sparkadapter.internal.standin;

import com.invaract.sparkadapter.internal.table.WithoutData;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsPartitionManagement;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** A table with no rows and no storage. Any write to it can be analyzed, and none can run. */
public final class StandInTable
    implements SupportsRead, SupportsWrite, SupportsPartitionManagement, WithoutData {
  private final DatasetRef dataset;
  private final StructType schema;
  private final List<String> partitionColumns;

  public StandInTable(DatasetRef dataset, StructType schema, List<String> partitionColumns) {
    this.dataset = dataset;
    this.schema = schema;
    this.partitionColumns =
        partitionColumns.stream()
            .filter(List.of(schema.fieldNames())::contains)
            .distinct()
            .toList();
  }

  /** What a write to this table, or a read of it, is judged as. */
  public DatasetRef dataset() {
    return dataset;
  }

  public List<String> partitionColumns() {
    return partitionColumns;
  }

  @Override
  public String name() {
    return dataset.location();
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 leaves it abstract.
  public StructType schema() {
    return schema;
  }

  @Override
  public Transform[] partitioning() {
    return partitionColumns.stream()
        .map(column -> Expressions.identity("`" + column.replace("`", "``") + "`"))
        .toArray(Transform[]::new);
  }

  @Override
  public Set<TableCapability> capabilities() {
    return EnumSet.of(
        TableCapability.BATCH_READ,
        TableCapability.BATCH_WRITE,
        TableCapability.TRUNCATE,
        TableCapability.OVERWRITE_BY_FILTER,
        TableCapability.OVERWRITE_DYNAMIC);
  }

  @Override
  public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
    return () ->
        new LocalScan() {
          @Override
          public InternalRow[] rows() {
            return new InternalRow[0];
          }

          @Override
          public StructType readSchema() {
            return schema;
          }
        };
  }

  @Override
  public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
    throw readOnly();
  }

  @Override
  public StructType partitionSchema() {
    return new StructType(partitionColumns.stream().map(schema::apply).toArray(StructField[]::new));
  }

  @Override
  public InternalRow[] listPartitionIdentifiers(String[] names, InternalRow values) {
    return new InternalRow[0];
  }

  @Override
  public Map<String, String> loadPartitionMetadata(InternalRow partition) {
    return Map.of();
  }

  @Override
  public void createPartition(InternalRow partition, Map<String, String> properties) {
    throw readOnly();
  }

  @Override
  public boolean dropPartition(InternalRow partition) {
    throw readOnly();
  }

  @Override
  public void replacePartitionMetadata(InternalRow partition, Map<String, String> properties) {
    throw readOnly();
  }

  private UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("the stand-in for " + name() + " can't be changed");
  }
}
