package com.invaract.cli.internal.report;

import com.invaract.contract.spi.Sha256;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Remembers texts by 64 bits of their SHA-256, so that a million take 16 MB. The chance that any
 * two of a million collide is 3 in 100 million.
 */
final class SeenHashes {
  private long[] slots = new long[1024];
  private int size;

  /** Whether the text is new. */
  boolean add(String text) {
    long hash = ByteBuffer.wrap(Sha256.of(text)).getLong();
    if (!insert(slots, hash == 0 ? 1 : hash)) {
      return false;
    }
    if (++size > slots.length / 4 * 3) {
      long[] larger = new long[slots.length * 2];
      Arrays.stream(slots).filter(kept -> kept != 0).forEach(kept -> insert(larger, kept));
      slots = larger;
    }
    return true;
  }

  private static boolean insert(long[] slots, long hash) {
    int slot = (int) hash & (slots.length - 1);
    while (slots[slot] != 0 && slots[slot] != hash) {
      slot = (slot + 1) & (slots.length - 1);
    }
    boolean free = slots[slot] == 0;
    slots[slot] = hash;
    return free;
  }
}
