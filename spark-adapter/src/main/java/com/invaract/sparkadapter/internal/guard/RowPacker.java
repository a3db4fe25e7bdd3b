package com.invaract.sparkadapter.internal.guard;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.XXH64;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Packs one partition's rows into numbered chunks, and ends with its totals, which go to a
 * partition of their own. A chunk has its number and its digest, and then each row after its size.
 */
final class RowPacker
    implements Function2<Integer, Iterator<InternalRow>, Iterator<Tuple2<Object, byte[]>>> {
  static final int START = Platform.BYTE_ARRAY_OFFSET;
  static final int HEADER = 2 * Long.BYTES;

  private static final long serialVersionUID = 1;
  private static final int CHUNK = 128 * 1024;

  private final StructType schema;
  private final int totalsPartition;
  private final boolean exact;

  /** Spark serializes this again for a stage that it reruns, which then sees the digests. */
  private volatile long @Nullable [] expected;

  /**
   * @param digest the sum of the rows' hashes, so that their order doesn't matter
   */
  record Totals(int partition, long rows, long bytes, long digest) {
    static Totals of(byte[] packed) {
      ByteBuffer in = ByteBuffer.wrap(packed);
      return new Totals(in.getInt(), in.getLong(), in.getLong(), in.getLong());
    }

    byte[] packed() {
      ByteBuffer out = ByteBuffer.allocate(Integer.BYTES + 3 * Long.BYTES);
      return out.putInt(partition).putLong(rows).putLong(bytes).putLong(digest).array();
    }
  }

  RowPacker(StructType schema, int totalsPartition, boolean exact) {
    this.schema = schema;
    this.totalsPartition = totalsPartition;
    this.exact = exact;
  }

  void expect(long[] digests) {
    expected = digests;
  }

  static void requireSame(long digest, long checked) {
    if (digest != checked) {
      throw new IllegalStateException(
          "Rows that Invaract had checked were lost, and the query gave other rows when Spark computed them again. They are not written. Run the job again.");
    }
  }

  @Override
  public Iterator<Tuple2<Object, byte[]>> call(Integer partition, Iterator<InternalRow> rows) {
    return new Chunks(partition, rows);
  }

  private final class Chunks implements Iterator<Tuple2<Object, byte[]>> {
    private final int partition;
    private final Iterator<InternalRow> rows;
    private @Nullable UnsafeProjection toUnsafe;
    private byte[] buffer = new byte[2 * CHUNK];
    private long number;
    private long count;
    private long bytes;
    private long digest;
    private boolean ended;

    Chunks(int partition, Iterator<InternalRow> rows) {
      this.partition = partition;
      this.rows = rows;
    }

    @Override
    public boolean hasNext() {
      return !ended;
    }

    @Override
    public Tuple2<Object, byte[]> next() {
      if (rows.hasNext()) {
        return new Tuple2<>(partition, chunk());
      }
      long[] checked = expected;
      if (checked != null) {
        requireSame(digest, checked[partition]);
      }
      ended = true;
      return new Tuple2<>(totalsPartition, new Totals(partition, count, bytes, digest).packed());
    }

    private byte[] chunk() {
      int end = HEADER;
      long hashes = 0;
      while (end < CHUNK && rows.hasNext()) {
        UnsafeRow row = unsafe(rows.next());
        int size = row.getSizeInBytes();
        if (buffer.length - end - Long.BYTES < size) {
          buffer = Arrays.copyOf(buffer, Math.addExact(size, 2 * CHUNK));
        }
        Platform.putLong(buffer, (long) START + end, size);
        end += Long.BYTES;
        row.writeToMemory(buffer, (long) START + end);
        hashes += exact ? XXH64.hashUnsafeBytes(buffer, (long) START + end, size, 0) : 0;
        end += size;
        count++;
      }
      Platform.putLong(buffer, START, number++);
      Platform.putLong(buffer, (long) START + Long.BYTES, hashes);
      digest += hashes;
      bytes += end;
      return Arrays.copyOf(buffer, end);
    }

    private UnsafeRow unsafe(InternalRow row) {
      if (row instanceof UnsafeRow packed) {
        return packed;
      }
      if (toUnsafe == null) {
        toUnsafe = UnsafeProjection.create(schema);
      }
      return toUnsafe.apply(row);
    }
  }
}
