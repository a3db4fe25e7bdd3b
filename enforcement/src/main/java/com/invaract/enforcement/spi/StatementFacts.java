package com.invaract.enforcement.spi;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one statement would change.
 *
 * @param writes its changes outside the scratch locations
 * @param names how the statement compares column names
 * @param changes what it does to each dataset, scratch and undeclared views included
 */
public record StatementFacts(
    List<PlannedWrite> writes,
    List<Refusal> refusals,
    CaseSensitivity names,
    List<DatasetChange> changes,
    Execution execution,
    StatementId id) {
  /** For an engine on which nothing is staged or half written. */
  public StatementFacts(List<PlannedWrite> writes, List<Refusal> refusals, CaseSensitivity names) {
    this(writes, refusals, names, List.of(), Execution.UNKNOWN);
  }

  /** For a statement whose writes are not reported when they complete. */
  public StatementFacts(
      List<PlannedWrite> writes,
      List<Refusal> refusals,
      CaseSensitivity names,
      List<DatasetChange> changes,
      Execution execution) {
    this(writes, refusals, names, changes, execution, new StatementId());
  }

  /**
   * A change that can be checked.
   *
   * @param mayBeAppend whether it creates a table that the job may have asked to append to
   * @param byProcedure whether a stored procedure makes it, so that it has no columns of its own
   * @param engineFindings what only the engine can find, once it knows what was proved
   */
  public record PlannedWrite(
      Write write,
      boolean mayBeAppend,
      boolean byProcedure,
      Function<WriteVerdict, List<Violation>> engineFindings) {}

  /**
   * A command that can't be checked.
   *
   * @param reason completes a sentence that starts with the command's name
   */
  public record Refusal(
      String command, String reason, String remediation, @Nullable DatasetRef target) {}
}
