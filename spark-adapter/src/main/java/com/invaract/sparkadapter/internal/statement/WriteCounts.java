package com.invaract.sparkadapter.internal.statement;

import org.jspecify.annotations.Nullable;

/** What a write stored, and the commit that holds it. Each part is null where it is not known. */
public record WriteCounts(
    @Nullable Long rows,
    @Nullable Long bytes,
    @Nullable Long files,
    @Nullable Long deltaVersion,
    @Nullable Long icebergSnapshotId) {
  public static final WriteCounts UNKNOWN = counts(null, null, null);
  public static final WriteCounts NOTHING = counts(0L, 0L, 0L);

  public static WriteCounts counts(
      @Nullable Long rows, @Nullable Long bytes, @Nullable Long files) {
    return new WriteCounts(rows, bytes, files, null, null);
  }

  public boolean isCommit() {
    return deltaVersion != null || icebergSnapshotId != null;
  }

  public boolean isKnown() {
    return rows != null || bytes != null || files != null || isCommit();
  }

  /** The totals of two writes to one dataset, and the later commit. */
  public WriteCounts plus(WriteCounts later) {
    WriteCounts last = later.isCommit() ? later : this;
    return new WriteCounts(
        sum(rows, later.rows),
        sum(bytes, later.bytes),
        sum(files, later.files),
        last.deltaVersion,
        last.icebergSnapshotId);
  }

  private static @Nullable Long sum(@Nullable Long first, @Nullable Long second) {
    return first == null || second == null ? null : first + second;
  }
}
