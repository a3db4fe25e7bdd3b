package com.invaract.contract.spi;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractDraftMerger;
import com.invaract.contract.ContractDraftMerger.Merged;
import com.invaract.contract.ContractDraftMerger.Result;
import com.invaract.contract.ContractParser;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Merges drafts that are in files, for both command lines. */
public final class DraftFiles {
  public static final String DEFAULT_ID = "merged_contract";

  /** The id of the draft of one write. That of a whole run has its job's. */
  public static final String WRITE_DRAFT_ID = "inferred_contract";

  public static final String DEFAULT_VERSION = "0.1.0";

  /**
   * A job's name that can be a file's: without a separator, or anything that a URI would decode to
   * one or end its path at.
   */
  public static final Pattern JOB_NAME = Pattern.compile("[^/\\\\%?#\\p{Cc}]{1,200}");

  private DraftFiles() {}

  /**
   * Merges the drafts in these files and folders, and saves the contract if there is one to save.
   *
   * @throws InvalidFileException when a draft, the id, the version or the output can't be used
   */
  public static Result merge(List<Path> paths, String id, String version, @Nullable Path output) {
    List<Contract> drafts = new ArrayList<>();
    List<Problem> faults = new ArrayList<>();
    for (Path path : paths) {
      for (Path file : UserFiles.contracts(path)) {
        // Skips the output file, which an earlier merge may have saved in the same folder.
        if (file.equals(path)
            || output == null
            || !UserFiles.identity(file).equals(UserFiles.identity(output))) {
          try {
            Contract draft = ContractParser.parse(file);
            faults.addAll(ContractValidator.unlocated(draft));
            drafts.add(draft);
          } catch (InvalidFileException e) {
            faults.addAll(e.problems());
          }
        }
      }
    }
    if (faults.isEmpty() && drafts.isEmpty()) {
      faults.add(Problem.error(Position.NONE, "there is no draft to merge"));
    }
    refuse(faults);
    Result result = ContractDraftMerger.merge(drafts, id, version);
    if (result instanceof Merged merged) {
      refuse(
          ContractValidator.validate(merged.contract()).stream().filter(Problem::isError).toList());
      if (output != null) {
        UserFiles.write(output, merged.contract().toYaml());
      }
    }
    return result;
  }

  private static void refuse(List<Problem> faults) {
    if (!faults.isEmpty()) {
      throw new InvalidFileException(faults);
    }
  }
}
