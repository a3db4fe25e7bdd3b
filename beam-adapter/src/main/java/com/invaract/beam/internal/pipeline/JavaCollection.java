package com.invaract.beam.internal.pipeline;

import static java.util.Objects.requireNonNullElse;

import com.invaract.beam.internal.graph.StepOutput;
import com.invaract.beam.internal.schema.RowColumns;
import com.invaract.contract.DataType.Member;
import java.util.Collection;
import java.util.List;
import org.apache.beam.sdk.values.PCollection;

/** A {@code PCollection} of the Java SDK. */
record JavaCollection(PCollection<?> collection) implements StepOutput {
  static List<StepOutput> all(Collection<PCollection<?>> collections) {
    return collections.stream().<StepOutput>map(JavaCollection::new).toList();
  }

  @Override
  public List<Member> columns() {
    return requireNonNullElse(RowColumns.of(collection), List.of());
  }
}
