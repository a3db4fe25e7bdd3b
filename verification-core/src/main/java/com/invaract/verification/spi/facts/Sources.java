package com.invaract.verification.spi.facts;

import com.invaract.verification.spi.dataset.Read;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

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

  /** Each read, step and name once, in the order in which they first appear. */
  public static Sources union(List<Sources> all) {
    Set<Read> reads = new LinkedHashSet<>();
    Set<String> opaque = new LinkedHashSet<>();
    Set<String> privateNames = new LinkedHashSet<>();
    for (Sources each : all) {
      reads.addAll(each.reads);
      opaque.addAll(each.opaque);
      privateNames.addAll(each.privateNames);
    }
    return new Sources(List.copyOf(reads), List.copyOf(opaque), List.copyOf(privateNames));
  }
}
