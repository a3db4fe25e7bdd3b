package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.SaveMode;
import com.invaract.enforcement.internal.dryrun.SeenWrite.Feed;
import com.invaract.enforcement.internal.dryrun.TableHistory.Stage;
import com.invaract.enforcement.internal.dryrun.TableHistory.TemporaryTables;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Restates a run's statements as enforcement will judge them: none on scratch, those on a stage as
 * on its output, and each read of either as the reads that fed it.
 */
record LastingWrites(TemporaryTables temporary, DraftLocations places) {
  List<SeenWrite> of(SeenWrite seen) {
    Write write = seen.write();
    DatasetRef former = places.renamedBy(write).orElse(null);
    if (former == null) {
      return restated(seen, write.operation());
    }
    if (temporary.scratch().containsKey(places.ofOutput(former).key())) {
      return restated(seen, Operation.WRITE);
    }
    if (isStageArrival(seen)) {
      return List.of(seen.with(write.withSaveMode(SaveMode.OVERWRITE), true));
    }
    List<SeenWrite> both = new ArrayList<>(restated(seen, write.operation()));
    both.add(seen.with(seen.restated(Operation.REMOVE, former, List.of()), true));
    return both;
  }

  /**
   * Leaves out the rename of a stage onto its output. Enforcement knows what fed those rows, but a
   * dry run didn't know that they were staged, so only the writes to the stage can be judged.
   */
  List<SeenWrite> toSelfCheck(Collection<SeenWrite> run) {
    return run.stream()
        .filter(seen -> !isStageArrival(seen))
        .flatMap(seen -> of(seen).stream())
        .toList();
  }

  private boolean isStageArrival(SeenWrite seen) {
    return places
        .renamedBy(seen.write())
        .filter(former -> temporary.stages().containsKey(places.ofOutput(former).key()))
        .isPresent();
  }

  private List<SeenWrite> restated(SeenWrite seen, Operation operation) {
    Write write = seen.write();
    String key = places.ofOutput(write.target()).key();
    Stage stage = temporary.stages().get(key);
    if (temporary.scratch().containsKey(key) || (stage != null && operation == Operation.REMOVE)) {
      return List.of();
    }
    List<Read> direct = new ArrayList<>(write.sources().reads());
    if (stage != null && operation.changesRowsInPlace()) {
      direct.removeIf(read -> places.ofInput(read.dataset()).key().equals(key));
    }
    List<Read> reads = List.copyOf(throughTemporary(direct, seen.feeds()));
    if (stage == null) {
      return List.of(seen.with(seen.restated(operation, write.target(), reads), seen.isFallback()));
    }
    Write staged = seen.restated(operation, stage.output(), reads);
    return List.of(seen.with(staged.withSaveMode(SaveMode.OVERWRITE), seen.isFallback()));
  }

  private Set<Read> throughTemporary(List<Read> reads, Map<Feed, Read> feeds) {
    Set<Read> lasting = new LinkedHashSet<>();
    Set<String> followed = new HashSet<>();
    Deque<Read> pending = new ArrayDeque<>(reads);
    while (!pending.isEmpty()) {
      Read read = pending.removeFirst();
      String key = places.ofInput(read.dataset()).key();
      if (!temporary.contains(key)) {
        lasting.add(read);
      } else if (followed.add(key)) {
        feeds.entrySet().stream()
            .filter(feed -> feed.getKey().table().equals(key))
            .forEach(feed -> pending.add(feed.getValue()));
      }
    }
    return lasting;
  }
}
