package com.invaract.verification.spi.facts;

import com.invaract.verification.spi.dataset.Read;
import java.util.List;

/**
 * Where a plan's rows come from.
 *
 * @param opaque the kinds of step in the plan that hide what they read
 * @param privateNames column names that the engine made from expressions with a literal in them
 */
public record Sources(List<Read> reads, List<String> opaque, List<String> privateNames) {
  /** In a dry run, the opaque step whose rows the job makes from a list of its own. */
  public static final String LOCAL_ROWS = "rows from a local list";

  public static final Sources NONE = new Sources(List.of(), List.of());

  public Sources {
    reads = List.copyOf(reads);
    opaque = List.copyOf(opaque);
    privateNames = List.copyOf(privateNames);
  }

  public Sources(List<Read> reads, List<String> opaque) {
    this(reads, opaque, List.of());
  }
}
