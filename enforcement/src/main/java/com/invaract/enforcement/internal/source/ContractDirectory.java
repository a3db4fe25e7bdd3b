package com.invaract.enforcement.internal.source;

import com.invaract.contract.spi.DraftFiles;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.TextFiles;
import com.invaract.enforcement.internal.source.ContractLookup.Absent;
import com.invaract.enforcement.internal.source.ContractLookup.Located;
import com.invaract.enforcement.internal.source.ContractLookup.Unreachable;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.spi.dataset.Locations;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A directory that holds each job's contract under the job's id or name. */
record ContractDirectory(Engine engine, String directory) {
  ContractLookup find() {
    Optional<String> jobId = engine.settings().get(Text.JOB_ID);
    if (jobId.isPresent() && !DraftFiles.JOB_NAME.matcher(jobId.get()).matches()) {
      return new Unreachable(
          "%s is %s, which can't be a file name in %s; give an id of up to 200 characters without / \\ %% ? or #"
              .formatted(engine.settings().spell(Text.JOB_ID), Quoted.of(jobId.get()), shown()));
    }
    List<String> names =
        Stream.concat(jobId.stream(), Stream.ofNullable(engine.job(null, Map.of()).name()))
            .filter(DraftFiles.JOB_NAME.asMatchPredicate())
            .distinct()
            .map(name -> name + ".yaml")
            .toList();
    try {
      for (String name : names) {
        Optional<ContractLookup> found = read(directory.replaceFirst("/?$", "/") + name);
        if (found.isPresent()) {
          return found.get();
        }
      }
      if (!engine.files().isDirectory(directory)) {
        return new Unreachable(where() + ", which is not a directory");
      }
    } catch (IOException | RuntimeException e) {
      return new Unreachable(where() + ", which can't be read: " + FailureMessages.describe(e));
    }
    return new Absent(
        names.isEmpty()
            ? "the application's name can't be a file name, and %s is not set"
                .formatted(engine.settings().spell(Text.JOB_ID))
            : shown() + " has no " + String.join(" or ", names));
  }

  private Optional<ContractLookup> read(String file) throws IOException {
    try (InputStream in = engine.files().open(file)) {
      byte[] content = in.readNBytes(TextFiles.MAX_BYTES + 1);
      return Optional.of(Located.holding(file, content, engine.files()));
    } catch (FileNotFoundException | NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      // HDFS refuses a name with a colon, such as spark-sql's own, so it can't hold that file.
      if (e.getCause() instanceof IllegalArgumentException
          && file.lastIndexOf(':') > file.lastIndexOf('/')) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private String where() {
    return engine.settings().spell(Text.CONTRACT_DIR) + " is " + shown();
  }

  private String shown() {
    return Locations.shown(directory);
  }
}
