package com.invaract.verification.internal.fingerprint;

import com.invaract.verification.spi.plan.Rel;
import java.util.BitSet;
import java.util.Map;

/**
 * The hashes of one node of a plan. A column's is worked out only if something uses it, and never
 * by recursion into other nodes: {@link PlanHashes} fills them in the plan's order.
 */
final class NodeHashes {
  final Rel rel;
  final BitSet used = new BitSet();
  final byte[][] columns;
  final BitSet nonDeterministic = new BitSet();

  /** How often each location is read under the node, as if no node were shared. */
  Map<String, Integer> reads = Map.of();

  /** Stands for which rows there are, whatever columns are computed from them. */
  byte[] rows = new byte[0];

  /** For a join, how many reads of its right input's locations its left input has. */
  int repeats;

  NodeHashes(Rel rel) {
    this.rel = rel;
    this.columns = new byte[rel.width()][];
  }
}
