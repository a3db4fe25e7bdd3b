package com.invaract.contract;

import java.util.Locale;

/** Which partitions an overwrite replaces. */
public enum PartitionOverwriteMode {
  /** All that the statement names, or the whole dataset. */
  STATIC,
  /** Only those that receive rows. */
  DYNAMIC;

  /** As contracts and findings spell it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
