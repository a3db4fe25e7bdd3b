package com.invaract.beam.internal.graph;

import com.invaract.contract.DataType.Member;
import java.util.List;

/** A {@code PCollection}. Two are equal when they stand for the same one. */
public interface StepOutput {
  /** The fields of its schema; empty when it has none. Only a write's plan asks for them. */
  default List<Member> columns() {
    return List.of();
  }
}
