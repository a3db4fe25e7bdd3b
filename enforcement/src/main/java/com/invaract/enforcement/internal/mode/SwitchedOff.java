package com.invaract.enforcement.internal.mode;

import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;

/** Leaves a job that has no contract alone, as {@code onMissingContract=off} asks. */
public final class SwitchedOff implements RunMode {
  @Override
  public List<WriteVerdict> check(StatementFacts facts) {
    return List.of();
  }

  @Override
  public void failed(String command, List<DatasetRef> targets, Throwable cause) {}

  @Override
  public void end() {}
}
