package com.invaract.verification.internal.facts;

import com.invaract.contract.DataType.Member;
import java.util.List;

/**
 * One dataset that a plan reads, with the columns that the source reports, less metadata columns.
 */
public record Read(DatasetRef dataset, List<Member> schema) {
  public Read {
    schema = List.copyOf(schema);
  }
}
