package com.invaract.contract;

import java.util.Locale;

/** What happens when the write that refills an output is rejected, after the job has changed it. */
public enum WhenHalfWritten {
  /** The write is stopped, and the earlier change stays. */
  STOP,
  /** The write is stopped, and the earlier change is undone. */
  RESTORE,
  /** The write runs, if only its columns are at fault. */
  FINISH;

  /** As contracts spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
