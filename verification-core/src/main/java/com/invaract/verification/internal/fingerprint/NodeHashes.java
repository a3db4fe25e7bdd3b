package com.invaract.verification.internal.fingerprint;

import com.invaract.verification.spi.plan.Rel;
import java.util.BitSet;
import java.util.Map;

/** The hashes of one node. {@link PlanHashes} fills them in, for the columns that are used. */
final class NodeHashes {
  final Rel rel;
  final BitSet used = new BitSet();
  final byte[][] columns;
  final BitSet nonDeterministic = new BitSet();

  /** How often each location is read under the node, as if no node were shared. */
  Map<String, Integer> reads = Map.of();

  /** Identifies which rows the node gives, whatever their columns are. */
  byte[] rows = new byte[0];

  /** For a join, how often the left input reads a location that the right input reads too. */
  int repeats;

  NodeHashes(Rel rel) {
    this.rel = rel;
    this.columns = new byte[rel.width()][];
  }
}
