package com.invaract.verification.spi.facts;

import com.invaract.contract.DataType;
import java.util.List;

/**
 * A change of type that the write makes, and that the job did not ask for.
 *
 * @param path the target's column, then each member of a struct down to the value
 */
public record InsertedCast(List<String> path, DataType from, DataType to) {
  public InsertedCast {
    path = List.copyOf(path);
  }
}
