package com.invaract.contract;

import com.invaract.contract.internal.merge.DraftMerge;
import com.invaract.contract.internal.merge.MergeConflicts;
import java.util.List;

/**
 * Merges the drafts of a job's writes into one contract that each of those writes passes.
 *
 * <p>Datasets become one for each location, and are named after it. Where two writes differ in
 * something that a contract may leave open (save mode, format, partitioning, nullability), the
 * merged contract leaves it open. An input that only some writes of an output read is optional.
 * Where they differ in columns or types, that is a conflict.
 *
 * <p>Drafts that share an id, other than {@code inferred_contract}, are of whole runs of one job. A
 * dataset that only some of those have is optional.
 */
public final class ContractDraftMerger {
  /**
   * The extension, with the value {@code "true"}, that marks the draft of an UPDATE or DELETE. Such
   * a statement need not read its output's inputs, so it can share an output with a write that
   * does. The merged contract does not carry it.
   */
  public static final String OWES_NO_READS = "x-owesNoReads";

  private ContractDraftMerger() {}

  /** The merged contract, or every reason that there is none. */
  public sealed interface Result {}

  /** The drafts agree. */
  public record Merged(Contract contract) implements Result {}

  /** The drafts disagree, in each of these ways. */
  public record Conflicted(List<Problem> conflicts) implements Result {
    public Conflicted {
      conflicts = List.copyOf(conflicts);
    }
  }

  /**
   * Merges one or more drafts under this id and version.
   *
   * @throws IllegalArgumentException when there is no draft
   */
  public static Result merge(List<Contract> drafts, String id, String version) {
    if (drafts.isEmpty()) {
      throw new IllegalArgumentException("there is no draft to merge");
    }
    MergeConflicts conflicts = new MergeConflicts();
    Contract merged = new DraftMerge(drafts, conflicts).contract(id, version);
    return conflicts.found().isEmpty() ? new Merged(merged) : new Conflicted(conflicts.found());
  }
}
