package com.invaract.sparkadapter.internal.guard;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.rdd.RDD;
import org.apache.spark.rdd.ShuffledRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.Tuple2;

/**
 * Shows quickly that keys are distinct, by shuffling only their 64-bit hashes, packed in arrays.
 * Grouping the keys themselves takes several times as long, so that is left for when this fails.
 */
final class KeyHashes {
  private static final int PER_TASK = 1 << 19;

  /** A task with more has met a key that repeats, or far more rows than were counted. */
  private static final int MOST_PER_TASK = 16 * PER_TASK;

  private static final int MOST_TASKS = 50_000;

  private KeyHashes() {}

  /**
   * False when two hashes are equal, or may be.
   *
   * @param hashes rows of one {@code long}
   * @param most how many of them there are at most
   */
  static boolean areDistinct(RDD<InternalRow> hashes, long most) {
    int tasks = (int) Math.min(MOST_TASKS, 1 + most / PER_TASK);
    ShuffledRDD<Object, byte[], byte[]> spread =
        Shuffles.byKey(hashes.toJavaRDD().mapPartitions(new Spread(tasks)), tasks);
    try {
      return Shuffles.values(spread).mapPartitions(new Repeats()).count() == 0;
    } finally {
      Shuffles.remove(hashes.context(), Shuffles.id(spread));
    }
  }

  /** Sends each hash to the task that its upper half picks. */
  private record Spread(int tasks)
      implements FlatMapFunction<Iterator<InternalRow>, Tuple2<Object, byte[]>> {
    private static final int BUFFERED_BYTES = 4 << 20;

    @Override
    public Iterator<Tuple2<Object, byte[]>> call(Iterator<InternalRow> rows) {
      int capacity = Long.BYTES * Math.max(32, Math.min(4096, BUFFERED_BYTES / Long.BYTES / tasks));
      ByteBuffer[] buffers = new ByteBuffer[tasks];
      Arrays.setAll(buffers, task -> ByteBuffer.allocate(capacity));
      return new Iterator<>() {
        private int flushed;

        @Override
        public boolean hasNext() {
          return flushed < tasks;
        }

        @Override
        public Tuple2<Object, byte[]> next() {
          while (flushed == 0 && rows.hasNext()) {
            long hash = rows.next().getLong(0);
            int task = (int) (((hash >>> 32) * tasks) >>> 32);
            if (!buffers[task].putLong(hash).hasRemaining()) {
              return flush(task);
            }
          }
          return flush(flushed++);
        }

        private Tuple2<Object, byte[]> flush(int task) {
          byte[] chunk = Arrays.copyOf(buffers[task].array(), buffers[task].position());
          buffers[task].clear();
          return new Tuple2<>(task, chunk);
        }
      };
    }
  }

  /** Gives one element if a hash repeats, and else none. */
  private record Repeats() implements FlatMapFunction<Iterator<byte[]>, Boolean> {
    @Override
    public Iterator<Boolean> call(Iterator<byte[]> arriving) {
      List<byte[]> chunks = new ArrayList<>();
      int count = 0;
      while (count <= MOST_PER_TASK && arriving.hasNext()) {
        byte[] chunk = arriving.next();
        chunks.add(chunk);
        count += chunk.length / Long.BYTES;
      }
      return count > MOST_PER_TASK || repeats(chunks, count)
          ? List.of(true).iterator()
          : Collections.emptyIterator();
    }

    /** Open addressing. Zero marks a free slot, so a hash of zero is taken to repeat. */
    private static boolean repeats(List<byte[]> chunks, int count) {
      long[] slots = new long[Integer.highestOneBit(3 * count + 1)];
      int mask = slots.length - 1;
      for (byte[] chunk : chunks) {
        for (ByteBuffer hashes = ByteBuffer.wrap(chunk); hashes.hasRemaining(); ) {
          long hash = hashes.getLong();
          int slot = (int) hash & mask;
          while (slots[slot] != 0 && slots[slot] != hash) {
            slot = (slot + 1) & mask;
          }
          if (slots[slot] == hash) {
            return true;
          }
          slots[slot] = hash;
        }
      }
      return false;
    }
  }
}
