package com.invaract.verification.spi.declared;

import com.invaract.contract.Dataset;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Knows the directory of each output, even of one that is declared as a table. Thread-safe. */
public final class OutputStorage {
  private final Declarations declared;
  private final Map<String, Address.Storage> lastSeen = new ConcurrentHashMap<>();

  OutputStorage(Declarations declared) {
    this.declared = declared;
  }

  /** Remembers where a table was, since a job may drop it and register the same files again. */
  public void noteRemoval(DatasetRef table) {
    declared
        .output(table)
        .ifPresent(
            match -> table.storage().ifPresent(at -> lastSeen.put(match.first().name(), at)));
  }

  /** Whether this table is an output, and its directory is known to be that output's. */
  public boolean isOwn(DatasetRef table) {
    Optional<Dataset> output = declared.output(table).map(Match::first);
    Optional<Dataset> byPath =
        table.storage().flatMap(at -> declared.output(DatasetRef.of(at, null))).map(Match::first);
    return output.isPresent() && (output.equals(byPath) || wasOf(output.get(), table));
  }

  /** Whether this table's directory is the one that the output had when the job dropped it. */
  public boolean wasOf(Dataset output, DatasetRef table) {
    return table.storage().filter(at -> at.equals(lastSeen.get(output.name()))).isPresent();
  }
}
