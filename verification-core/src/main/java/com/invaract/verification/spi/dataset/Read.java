package com.invaract.verification.spi.dataset;

import com.invaract.contract.DataType.Member;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One dataset that a plan reads, and the columns that it reports, without metadata columns.
 *
 * @param storedSchema the same, with the columns that its format stores in each row for itself
 */
public record Read(DatasetRef dataset, List<Member> schema, List<Member> storedSchema) {
  public Read {
    schema = List.copyOf(schema);
    storedSchema = List.copyOf(storedSchema);
  }

  public Read(DatasetRef dataset, List<Member> schema) {
    this(dataset, schema, schema);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Read read && dataset.equals(read.dataset) && schema.equals(read.schema);
  }

  /** Leaves out the columns, of which there may be hundreds. */
  @Override
  public int hashCode() {
    return dataset.addresses().get(0).hashCode();
  }
}
