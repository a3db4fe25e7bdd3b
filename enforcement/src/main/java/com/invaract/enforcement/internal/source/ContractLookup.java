package com.invaract.enforcement.internal.source;

import com.invaract.contract.Contract;
import com.invaract.contract.FileOpener;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.Quoted;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Text;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What came of looking for a job's contract. */
public sealed interface ContractLookup {
  /**
   * The opener gives the contract under the name {@code file}, and the files that it points at.
   *
   * @param asked null unless the contract was asked for by its id
   */
  record Located(String file, FileOpener opener, @Nullable RegistryReference asked)
      implements ContractLookup {
    Located(String file, FileOpener opener) {
      this(file, opener, null);
    }

    static Located holding(String file, byte[] content, FileOpener others) {
      return new Located(
          file, name -> name.equals(file) ? new ByteArrayInputStream(content) : others.open(name));
    }

    Located answering(RegistryReference reference) {
      return new Located(file, opener, reference);
    }

    /** Gives back the contract that was read from here, unless another one was asked for. */
    public Contract confirmed(Contract found) {
      if (asked != null && !asked.names(found)) {
        String fault =
            "the registry answered %s with another contract, %s"
                .formatted(file, Quoted.of(found.reference()));
        throw new InvalidFileException(List.of(Problem.error(Position.NONE, fault)));
      }
      return found;
    }
  }

  /** The job is known to have no contract. */
  record Absent(String reason) implements ContractLookup {}

  /** The job may have a contract, but it is out of reach. */
  record Unreachable(String reason) implements ContractLookup {}

  /** Looks where the engine's settings say. */
  static ContractLookup by(Engine engine) {
    Settings settings = engine.settings();
    Optional<String> named = settings.get(Text.CONTRACT);
    if (named.isPresent()) {
      return ContractRegistry.isReference(named.get())
          ? new ContractRegistry(engine).fetch(named.get())
          : new Located(named.get(), engine.files());
    }
    return settings
        .get(Text.CONTRACT_DIR)
        .map(directory -> new ContractDirectory(engine, directory).find())
        .orElseGet(() -> new Absent("no setting names one"));
  }
}
