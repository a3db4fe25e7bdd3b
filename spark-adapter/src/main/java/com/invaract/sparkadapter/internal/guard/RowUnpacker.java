package com.invaract.sparkadapter.internal.guard;

import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.NoSuchElementException;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;

/** Reads the chunks that {@link RowPacker} made of one partition. */
final class RowUnpacker implements Function2<Integer, Iterator<byte[]>, Iterator<InternalRow>> {
  private static final long serialVersionUID = 1;

  private final int columns;
  private final long[] digests;

  RowUnpacker(int columns, long[] digests) {
    this.columns = columns;
    this.digests = digests;
  }

  @Override
  public Iterator<InternalRow> call(Integer partition, Iterator<byte[]> chunks) {
    return new Rows(chunks, digests[partition], new UnsafeRow(columns));
  }

  private static final class Rows implements Iterator<InternalRow> {
    private final Iterator<byte[]> chunks;
    private final long checked;
    private final UnsafeRow row;

    /** A remote shuffle service may deliver a chunk ahead of its turn. */
    private final Map<Long, byte[]> arrived = new HashMap<>();

    private byte[] chunk = new byte[0];
    private int position;
    private long number;
    private long digest;

    Rows(Iterator<byte[]> chunks, long checked, UnsafeRow row) {
      this.chunks = chunks;
      this.checked = checked;
      this.row = row;
    }

    @Override
    public boolean hasNext() {
      return position < chunk.length || advance();
    }

    @Override
    public InternalRow next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      long at = (long) RowPacker.START + position;
      int size = (int) Platform.getLong(chunk, at);
      row.pointTo(chunk, at + Long.BYTES, size);
      position += Long.BYTES + size;
      return row;
    }

    private boolean advance() {
      while (!arrived.containsKey(number) && chunks.hasNext()) {
        byte[] next = chunks.next();
        arrived.put(Platform.getLong(next, RowPacker.START), next);
      }
      byte[] next = arrived.remove(number);
      if (next == null) {
        // A speculative attempt may have replaced the files, and it knew no digest yet.
        RowPacker.requireSame(digest, checked);
        return false;
      }
      chunk = next;
      position = RowPacker.HEADER;
      number++;
      digest += Platform.getLong(next, (long) RowPacker.START + Long.BYTES);
      return true;
    }
  }
}
