package com.invaract.enforcement.internal.events;

import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.spi.WriteVerdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hears what a run's statements do, in any mode. Several threads may call it, and it never throws.
 */
public interface RunListener {
  /** The run is ready for its first statement, or it has failed to start. */
  void started(@Nullable String contract);

  /**
   * A statement has been checked, and may run.
   *
   * @param verdicts one for each write; none in a dry run
   */
  void allowed(StatementFacts facts, List<WriteVerdict> verdicts);

  /**
   * The job was stopped, or made to fail.
   *
   * @param facts null when no statement's check stopped it
   */
  void rejected(@Nullable StatementFacts facts, ContractViolationException rejection);

  void completed(WriteId write, WriteMetrics metrics);

  void ended();
}
