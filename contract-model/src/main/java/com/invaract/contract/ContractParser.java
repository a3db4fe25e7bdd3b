package com.invaract.contract;

import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.odcs.OdcsFile;
import com.invaract.contract.internal.odcs.OdcsPointers;
import com.invaract.contract.internal.read.ContractReader;
import com.invaract.contract.internal.validate.ContractChecks;
import com.invaract.contract.internal.yaml.YamlReader;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Reads contracts from YAML or JSON, in Invaract's format or in the Open Data Contract Standard.
 *
 * <p>Every method returns a valid contract, with any warnings in {@link Contract#notices}, or
 * throws an {@link InvalidFileException} that holds all of the file's faults. Instances are
 * immutable.
 */
public final class ContractParser {
  private final FileOpener opener;
  private final @Nullable String odcsServer;

  private ContractParser(FileOpener opener, @Nullable String odcsServer) {
    this.opener = opener;
    this.odcsServer = odcsServer;
  }

  public static Contract parse(Path file) {
    String name = file.toString();
    return using(
            other -> other.equals(name) ? Files.newInputStream(file) : TextFiles.LOCAL.open(other))
        .read(name);
  }

  /** Errors name {@code fileName}, and an {@code odcs} file is looked for in its directory. */
  public static Contract parse(String text, String fileName) {
    return using(TextFiles.LOCAL).read(text, fileName);
  }

  /** A parser that reaches every file through {@code opener}. */
  public static ContractParser using(FileOpener opener) {
    return new ContractParser(opener, null);
  }

  /** A parser that takes locations from the ODCS server of this name. */
  public ContractParser withOdcsServer(@Nullable String server) {
    return new ContractParser(opener, server);
  }

  public Contract read(String file) {
    return read(TextFiles.read(opener, file), file);
  }

  private Contract read(String text, String file) {
    ProblemCollector faults = new ProblemCollector();
    YamlSection root = YamlReader.read(text, file, faults);
    Contract contract =
        OdcsFile.isOdcs(root) ? new OdcsFile(root).asContract(odcsServer) : ownFormat(root, file);
    ContractChecks.check(contract, faults);
    faults.throwIfAnyError();
    return contract.with(contract.inputs(), contract.outputs(), contract.rules(), faults.list());
  }

  private Contract ownFormat(YamlSection root, String file) {
    OdcsPointers pointers = new OdcsPointers(opener, file, odcsServer);
    Contract contract = ContractReader.read(root, pointers);
    if (odcsServer != null && !pointers.wereFollowed()) {
      root.faults().warning(root.position(), "an ODCS server is chosen, but no ODCS file is read");
    }
    return contract;
  }
}
