package com.invaract.enforcement.internal.mode;

import com.invaract.enforcement.internal.events.RunListener;
import com.invaract.enforcement.spi.DraftHint;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;

/** Tells a listener what a mode decides. */
public record ObservedMode(RunMode mode, RunListener listener) implements RunMode {
  @Override
  public List<WriteVerdict> check(StatementFacts facts) {
    List<WriteVerdict> verdicts;
    try {
      verdicts = mode.check(facts);
    } catch (ContractViolationException e) {
      listener.rejected(facts, e);
      throw e;
    }
    listener.allowed(facts, verdicts);
    return verdicts;
  }

  @Override
  public void failed(String command, List<DatasetRef> targets, Throwable cause) {
    try {
      mode.failed(command, targets, cause);
    } catch (ContractViolationException e) {
      listener.rejected(null, e);
      throw e;
    }
  }

  @Override
  public void note(DraftHint hint) {
    mode.note(hint);
  }

  @Override
  public void end() {
    try {
      mode.end();
    } finally {
      listener.ended();
    }
  }
}
