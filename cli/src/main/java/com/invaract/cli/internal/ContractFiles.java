package com.invaract.cli.internal;

import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.TextFiles;
import com.invaract.contract.spi.UserFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Reads the contracts that a subcommand is given. A picocli mixin. */
final class ContractFiles {
  /** A file, its contract if it is valid, and what reading it found. */
  record Read(Path file, Optional<Contract> contract, List<Diagnostic> findings) {}

  @Option(
      names = "--odcs-server",
      paramLabel = "NAME",
      description = "The server that gives an ODCS file its locations.")
  private @Nullable String odcsServer;

  /** Throws an {@link InvalidFileException} unless the file is a valid contract. */
  Contract require(Path file) {
    return ContractParser.using(TextFiles.LOCAL).withOdcsServer(odcsServer).read(file.toString());
  }

  /** Reads each file under these paths once. A bad file doesn't stop the others being read. */
  List<Read> readAll(List<Path> paths, Collection<Path> except) {
    Set<Path> seen = new HashSet<>(except.stream().map(UserFiles::identity).toList());
    List<Read> all = new ArrayList<>();
    for (Path path : paths) {
      try {
        UserFiles.contracts(path).stream()
            .filter(file -> seen.add(UserFiles.identity(file)))
            .forEach(file -> all.add(read(file)));
      } catch (InvalidFileException e) {
        all.add(
            new Read(
                path, Optional.empty(), e.problems().stream().map(Diagnostic::unusable).toList()));
      }
    }
    return all;
  }

  private Read read(Path file) {
    try {
      Contract contract = require(file);
      return new Read(
          file, Optional.of(contract), contract.notices().stream().map(Diagnostic::of).toList());
    } catch (InvalidFileException e) {
      Function<Problem, Diagnostic> finding =
          Files.isReadable(file) ? Diagnostic::of : Diagnostic::unusable;
      return new Read(file, Optional.empty(), e.problems().stream().map(finding).toList());
    }
  }

  Optional<String> odcsServer() {
    return Optional.ofNullable(odcsServer);
  }
}
