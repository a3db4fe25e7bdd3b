package com.invaract.enforcement.internal.source;

import com.invaract.contract.FileOpener;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Text;
import java.io.ByteArrayInputStream;
import java.util.Optional;

/** What came of looking for a job's contract. */
public sealed interface ContractLookup {
  /** The opener gives the contract under the name {@code file}, and the files that it points at. */
  record Located(String file, FileOpener opener) implements ContractLookup {
    static Located holding(String file, byte[] content, FileOpener others) {
      return new Located(
          file, name -> name.equals(file) ? new ByteArrayInputStream(content) : others.open(name));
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
