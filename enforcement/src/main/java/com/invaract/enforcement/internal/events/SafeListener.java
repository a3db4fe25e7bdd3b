package com.invaract.enforcement.internal.events;

import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.spi.WriteVerdict;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a listener's failure from stopping a job, or from taking the place of a rejection. */
public record SafeListener(RunListener listener) implements RunListener {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  @Override
  public void started(@Nullable String contract) {
    tell(() -> listener.started(contract));
  }

  @Override
  public void allowed(StatementFacts facts, List<WriteVerdict> verdicts) {
    tell(() -> listener.allowed(facts, verdicts));
  }

  @Override
  public void rejected(@Nullable StatementFacts facts, ContractViolationException rejection) {
    tell(() -> listener.rejected(facts, rejection));
  }

  @Override
  public void completed(WriteId write, WriteMetrics metrics) {
    tell(() -> listener.completed(write, metrics));
  }

  @Override
  public void ended() {
    tell(listener::ended);
  }

  private static void tell(Runnable call) {
    try {
      call.run();
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      // Only the class is shown, since a message may quote the plan.
      LOG.warn("Invaract could not send a lineage event: {}", e.getClass().getName());
    }
  }
}
