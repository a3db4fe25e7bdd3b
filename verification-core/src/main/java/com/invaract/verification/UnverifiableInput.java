package com.invaract.verification;

import java.io.Serializable;
import java.util.List;

/** A declared input that was not seen, in a plan with steps that may hide it. */
public record UnverifiableInput(
    String inputName, String inputLocation, List<String> unknownNodeTypes) implements Serializable {
  public UnverifiableInput {
    unknownNodeTypes = List.copyOf(unknownNodeTypes);
  }
}
