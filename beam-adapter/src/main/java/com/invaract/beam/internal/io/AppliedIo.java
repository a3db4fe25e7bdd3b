package com.invaract.beam.internal.io;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.schema.RowColumns;
import com.invaract.contract.DataType.Member;
import java.util.List;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** An IO's transform, where the pipeline applies it. */
public record AppliedIo(Reflected transform, TransformHierarchy.Node node) {
  Reflected call(String getter) {
    return transform.call(getter);
  }

  /** The transform that this one wraps and keeps in a field. */
  AppliedIo inner(String field) {
    return new AppliedIo(transform.field(field), node);
  }

  PCollection<?> input() {
    return node.getInputs().values().iterator().next();
  }

  PCollection<?> output() {
    return node.getOutputs().values().iterator().next();
  }

  /** The fields of the rows that a write is given; null if they have no schema. */
  @Nullable List<Member> inputColumns() {
    return RowColumns.of(input());
  }

  /** The fields of the rows that a read gives; null if they have no schema. */
  @Nullable List<Member> outputColumns() {
    return RowColumns.of(output());
  }
}
