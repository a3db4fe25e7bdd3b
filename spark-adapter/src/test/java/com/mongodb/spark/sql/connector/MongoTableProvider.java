package com.mongodb.spark.sql.connector;

import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.noop.NoopTable$;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Stands in for MongoDB's DataSource V2 provider. It stores nothing, and reaches no server. */
public final class MongoTableProvider implements TableProvider {
  private static final StructType COLUMNS = StructType.fromDDL("id long");

  @Override
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return COLUMNS;
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    return new MongoTable();
  }

  private static final class MongoTable implements SupportsRead, SupportsWrite {
    @Override
    public String name() {
      return "MongoTable()";
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 has no default for it.
    public StructType schema() {
      return COLUMNS;
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(
          TableCapability.BATCH_READ,
          TableCapability.BATCH_WRITE,
          TableCapability.STREAMING_WRITE,
          TableCapability.TRUNCATE,
          TableCapability.ACCEPT_ANY_SCHEMA);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      return NoopTable$.MODULE$.newWriteBuilder(info);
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
              return COLUMNS;
            }
          };
    }
  }
}
