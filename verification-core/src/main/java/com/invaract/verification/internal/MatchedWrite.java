package com.invaract.verification.internal;

import com.invaract.contract.Dataset;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One write, with the declarations that it was matched to.
 *
 * @param output null when the write matches no declared output
 * @param declaration finds the declared input that a read matches
 * @param holders finds every declared input or output that a read matches
 * @param names how the job's session compares column names
 * @param directories the columns of the partition directories that the write goes into
 */
public record MatchedWrite(
    Write write,
    @Nullable Dataset output,
    Function<Read, Optional<Dataset>> declaration,
    Function<Read, List<Dataset>> holders,
    CaseSensitivity names,
    List<String> directories) {
  public MatchedWrite(
      Write write,
      @Nullable Dataset output,
      Function<Read, Optional<Dataset>> declaration,
      Function<Read, List<Dataset>> holders,
      CaseSensitivity names) {
    this(write, output, declaration, holders, names, List.of());
  }
}
