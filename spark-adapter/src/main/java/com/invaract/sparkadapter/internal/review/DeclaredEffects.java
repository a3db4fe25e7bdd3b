package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.Dataset;
import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.provenance.SourceTracer;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.DirectoryLookup;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Cleanup;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Works out what a statement does to the datasets that one contract declares. */
final class DeclaredEffects {
  /** An overwrite of these commits new files, and deletes none. */
  private static final Set<String> VERSIONED = Set.of("delta", "iceberg");

  private final Declarations declared;
  private final JobRun run;
  private final SourceTracer origins;
  private final DirectoryLookup directories;
  private final List<Effect> effects = new ArrayList<>(1);

  DeclaredEffects(Declarations declared, JobRun run, SourceTracer origins) {
    this.declared = declared;
    this.run = run;
    this.origins = origins;
    this.directories = new DirectoryLookup(origins.datasets());
  }

  /** Changes, refusals and view queries. Those on the statement's own targets come first. */
  List<Effect> of(List<Effect> statement) {
    for (Effect effect : statement) {
      if (effect instanceof Change change) {
        effects.addAll(new TableMoves(declared).effects(change));
      } else if (effect instanceof Effect.Refused) {
        effects.add(effect);
      }
    }
    // A statement that is rejected for its own target gets only that finding.
    for (Effect effect : effects) {
      if (!mayPass(effect)) {
        return effects;
      }
    }
    statement.forEach(this::addReached);
    return effects;
  }

  private boolean mayPass(Effect effect) {
    if (effect instanceof Change change) {
      DatasetRef own = change.target();
      return run.roles().isOutput(own) || run.roles().isScratch(own) || run.roles().isBackup(own);
    }
    Effect.Refused refused = (Effect.Refused) effect;
    DatasetRef target = refused.target();
    return run.allows(refused.command()) || (target != null && run.roles().isScratch(target));
  }

  private void addReached(Effect effect) {
    if (effect instanceof Change change && change.replacesAllRows() && deletesFiles(change)) {
      change.target().storage().map(Cleanup::of).ifPresent(all -> addOverwritten(change, all));
    } else if (effect instanceof Change change
        && change.scope() == PartitionOverwriteMode.DYNAMIC
        && !change.isSelective()
        && deletesFiles(change)
        && !isOutput(change.target())) {
      change.target().storage().map(Cleanup::of).ifPresent(all -> addInPartitions(change, all));
    } else if (effect instanceof Effect.Deletion deletion) {
      Cleanup cleanup = ownedByTarget(deletion.cleanup());
      addRemovals(deletion.command(), cleanup, declared.reach().withLookup(cleanup, directories));
    } else if (effect instanceof Effect.Definition definition) {
      addDefined(definition);
    } else if (effect instanceof Effect.Adoption adoption) {
      effects.addAll(new TableMoves(declared).effects(adoption));
    }
  }

  private static boolean deletesFiles(Change change) {
    return change.content() instanceof WritePayload.Rows
        && !VERSIONED.contains(String.valueOf(change.target().format()));
  }

  private void addOverwritten(Change change, Cleanup cleanup) {
    addRemovals(
        change.command(),
        cleanup,
        isOutput(change.target())
            ? declared.reach().belowOutput(change.target(), reads(change), cleanup, directories)
            : declared.reach().withLookup(cleanup, directories));
  }

  private List<Read> reads(Change change) {
    return change.content() instanceof WritePayload.Rows rows
        ? origins.sourcesOnce(rows.query()).reads()
        : List.of();
  }

  /** The rows decide which partitions a dynamic overwrite clears, so it may clear any. */
  private void addInPartitions(Change change, Cleanup cleanup) {
    Address.Storage top = cleanup.directory();
    Predicate<Address.Storage> isInPartition =
        stored ->
            top.contains(stored)
                && stored.below(top).stream().limit(1).anyMatch(StoragePaths::isPartitionDirectory);
    addRemovals(
        change.command(),
        cleanup,
        declared.reach().withLookup(cleanup, directories).stream()
            .filter(dataset -> dataset.storage().filter(isInPartition).isPresent())
            .toList());
  }

  /** An output that is dropped or renamed has been judged for its own files. */
  private Cleanup ownedByTarget(Cleanup cleanup) {
    return effects.stream()
        .filter(Change.class::isInstance)
        .map(Change.class::cast)
        .map(
            change -> change.content() instanceof WritePayload.Moved m ? m.from() : change.target())
        .filter(own -> isOutput(own) && own.storage().equals(Optional.of(cleanup.directory())))
        .findFirst()
        .map(cleanup::ownedBy)
        .orElse(cleanup);
  }

  private void addRemovals(String command, Cleanup cleanup, List<DatasetRef> reached) {
    for (DatasetRef dataset : reached) {
      if (!run.roles().isScratch(dataset)) {
        add(Change.removal(command + " on " + cleanup.directory(), dataset));
      }
    }
  }

  private void addDefined(Effect.Definition definition) {
    DatasetRef target = definition.target();
    if (run.roles().isOutput(target)) {
      add(definition.onOutput().get());
    } else if (declared.input(target).isPresent() && definition.changesInput().getAsBoolean()) {
      add(Change.of(Operation.ALTER, definition.command(), target, new WritePayload.None()));
    }
  }

  /** An output that is removed in two ways, as by its name and by its directory, is judged once. */
  private void add(Effect effect) {
    Optional<Dataset> removed = removedOutput(effect);
    if (removed.isEmpty() || effects.stream().map(this::removedOutput).noneMatch(removed::equals)) {
      effects.add(effect);
    }
  }

  private Optional<Dataset> removedOutput(Effect effect) {
    return effect instanceof Change change && change.operation() == Operation.REMOVE
        ? declared.output(change.target()).map(Match::first)
        : Optional.empty();
  }

  private boolean isOutput(DatasetRef dataset) {
    return declared.output(dataset).isPresent();
  }
}
