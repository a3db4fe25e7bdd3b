package com.invaract.sparkadapter.internal.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.InMemoryTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.DataWriterFactory;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.PhysicalWriteInfo;
import org.apache.spark.sql.connector.write.Write;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.StructType;

/** A catalog whose every table takes rows of any type, and keeps them in {@link #ROWS}. */
@SuppressWarnings("overrides") // Its Scala superclass takes arrays for variable arguments.
public final class RowSink extends InMemoryTableCatalog {
  static final List<InternalRow> ROWS = Collections.synchronizedList(new ArrayList<>());

  @Override
  public Table loadTable(Identifier name) {
    return new AnyRows();
  }

  private record AnyRows() implements SupportsWrite, WriteBuilder, Write, BatchWrite {
    @Override
    public String name() {
      return "rows";
    }

    @Override
    @SuppressWarnings("deprecation") // Spark 3.5 has no default for it.
    public StructType schema() {
      return new StructType();
    }

    @Override
    public Set<TableCapability> capabilities() {
      return Set.of(TableCapability.BATCH_WRITE, TableCapability.ACCEPT_ANY_SCHEMA);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
      return this;
    }

    @Override
    public Write build() {
      return this;
    }

    @Override
    public BatchWrite toBatch() {
      return this;
    }

    @Override
    public DataWriterFactory createBatchWriterFactory(PhysicalWriteInfo info) {
      return (partition, task) -> new Keeper();
    }

    @Override
    public void commit(WriterCommitMessage[] messages) {}

    @Override
    public void abort(WriterCommitMessage[] messages) {}
  }

  private record Keeper() implements DataWriter<InternalRow>, WriterCommitMessage {
    @Override
    public void write(InternalRow row) {
      ROWS.add(row.copy());
    }

    @Override
    public WriterCommitMessage commit() {
      return this;
    }

    @Override
    public void abort() {}

    @Override
    public void close() {}
  }
}
