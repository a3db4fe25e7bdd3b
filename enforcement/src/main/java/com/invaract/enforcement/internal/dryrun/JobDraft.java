package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.Problem;
import java.util.List;

/**
 * The draft of a whole run.
 *
 * @param statements the run's distinct statements, as enforcement will judge them
 * @param doubts what must be settled before it is enforced
 */
record JobDraft(
    ContractDraftMerger.Result result,
    List<SeenWrite> statements,
    List<String> doubts,
    List<String> notes) {
  static JobDraft conflicted(List<Problem> conflicts) {
    return new JobDraft(
        new ContractDraftMerger.Conflicted(conflicts), List.of(), List.of(), List.of());
  }
}
