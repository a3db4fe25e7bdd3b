package com.invaract.verification.notification;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a write reads and changes. Its {@code CONTRACT_VALIDATION} and its {@code WRITE} events have
 * the same one.
 *
 * @param inputs at most {@link #MOST_INPUTS}; of several reads of one declared input, the first
 */
public record WriteLink(String writeId, LinkedDataset target, List<LinkedDataset> inputs) {
  public static final int MOST_INPUTS = 200;

  /**
   * One dataset.
   *
   * @param table its name in a catalog; null when it was reached by a path
   * @param declared the location that the contract gives it; null when it is not declared
   */
  public record LinkedDataset(String location, @Nullable String table, @Nullable String declared) {}

  public WriteLink {
    inputs = List.copyOf(inputs);
  }
}
