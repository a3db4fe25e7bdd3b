package com.invaract.contract.internal.merge;

import com.invaract.contract.Dataset;
import com.invaract.contract.Position;
import com.invaract.contract.spi.NormalForms;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Works out the {@code derivedFrom} of one output. Every write must read exactly those inputs,
 * except that an UPDATE or DELETE may read fewer.
 */
final class OutputSources {
  private final Dataset output;
  private final MergeConflicts conflicts;
  private final Set<String> read = new LinkedHashSet<>();
  private boolean settled;

  OutputSources(Dataset output, MergeConflicts conflicts) {
    this.output = output;
    this.conflicts = conflicts;
  }

  /** Adds one statement's inputs, and returns the list that suits all of them so far. */
  List<String> add(List<String> inputs, boolean mustReadAll, Position position) {
    if ((settled && !read.containsAll(inputs)) || (mustReadAll && !inputs.containsAll(read))) {
      conflicts.add(
          ("output %s: one write reads %s and another reads %s, but an output has one derivedFrom;"
                  + " write it in one statement, or give each write a contract of its own")
              .formatted(
                  NormalForms.shown(output.location()), new TreeSet<>(read), new TreeSet<>(inputs)),
          output.position(),
          position);
    } else {
      read.addAll(inputs);
      settled |= mustReadAll;
    }
    return List.copyOf(read);
  }
}
