package com.invaract.sparkadapter.internal.connector;

import org.jspecify.annotations.Nullable;

/** What a write stored, and the commit that holds it. Each part is null where it is not known. */
public record Outcome(
    @Nullable Long rows,
    @Nullable Long bytes,
    @Nullable Long files,
    @Nullable Long deltaVersion,
    @Nullable Long icebergSnapshotId) {
  public static final Outcome UNKNOWN = counts(null, null, null);
  public static final Outcome NOTHING = counts(0L, 0L, 0L);

  public static Outcome counts(@Nullable Long rows, @Nullable Long bytes, @Nullable Long files) {
    return new Outcome(rows, bytes, files, null, null);
  }

  public boolean isCommit() {
    return deltaVersion != null || icebergSnapshotId != null;
  }

  public boolean isKnown() {
    return !equals(UNKNOWN);
  }

  /** The totals of two writes to one dataset, and the later commit. */
  public Outcome plus(Outcome later) {
    Outcome last = later.isCommit() ? later : this;
    return new Outcome(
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
