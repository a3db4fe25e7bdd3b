package com.invaract.enforcement.internal.mode;

import com.invaract.enforcement.spi.DraftHint;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;

/** Decides what happens to a checked statement: throw, warn or draft. */
public interface RunMode {
  /** Returns the verdict on each write, or none if there is no contract. */
  List<WriteVerdict> check(StatementFacts facts);

  /** Called when Invaract itself failed on a statement. No targets means they are unknown. */
  void failed(String command, List<DatasetRef> targets, Throwable cause);

  /** Called in a dry run, ahead of the statement that the hint is about. */
  default void note(DraftHint hint) {}

  /** Called once, after the job's last statement. */
  void end();
}
