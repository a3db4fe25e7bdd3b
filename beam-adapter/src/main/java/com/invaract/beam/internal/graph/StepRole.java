package com.invaract.beam.internal.graph;

import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a step does with stored data, as far as its configuration tells. */
public sealed interface StepRole {
  /** Any other step. It is refused if it ends the pipeline, and is opaque if it has no input. */
  record Compute() implements StepRole {}

  /**
   * A function of the user's that gives no rows. It is a last step even if another waits for it.
   */
  record SideEffect() implements StepRole {}

  /**
   * A step of Beam's own that stores nothing, such as an assertion or a count of an IO's errors.
   */
  record Bookkeeping() implements StepRole {}

  /**
   * Reads known datasets. The step's own inputs, if any, only supply their files.
   *
   * @param columns null when the read states none
   */
  record Source(List<DatasetRef> datasets, @Nullable List<Member> columns) implements StepRole {
    public Source(DatasetRef dataset, @Nullable List<Member> columns) {
      this(List.of(dataset), columns);
    }
  }

  /** Reads from a location that is not known before the pipeline runs. */
  record OpaqueSource() implements StepRole {}

  /** Writes to a known dataset. */
  record Sink(Destination destination) implements StepRole {}

  /** An IO that writes, and that Invaract doesn't know. It is refused unless it is trusted. */
  record UnknownSink() implements StepRole {}

  /**
   * A known IO that is configured so that it can't be checked.
   *
   * @param reason completes a sentence that starts with the step's name
   */
  record UnverifiableSink(String reason, String remediation, @Nullable DatasetRef target)
      implements StepRole {
    /** A write whose destination is not known before the pipeline runs. */
    public static UnverifiableSink computed() {
      return new UnverifiableSink(
          "computes its destination while the pipeline runs",
          "Give the write one fixed path, table or topic. To write several, split the rows with Partition and apply one write to each part.",
          null);
    }
  }
}
