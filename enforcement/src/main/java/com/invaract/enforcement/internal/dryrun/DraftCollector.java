package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.internal.dryrun.DraftLocations.Place;
import com.invaract.enforcement.internal.dryrun.SeenWrite.Feed;
import com.invaract.enforcement.internal.dryrun.TableHistory.TemporaryTables;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.DatasetChange.Kind;
import com.invaract.enforcement.spi.DraftHint;
import com.invaract.enforcement.spi.Settings;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A run's distinct statements, and what they did to its tables. Thread-safe. */
final class DraftCollector {
  /** About as many as fit in a contract file. */
  static final int MAX_FIELDS = 200_000;

  private final DraftLocations places;
  private final TableHistory tables;
  private final Refills refills = new Refills();
  private final UsedColumns used;
  private final boolean usedFieldsOnly;
  private final Map<List<?>, SeenWrite> distinct = new LinkedHashMap<>();
  private final Map<String, String> dropped = new LinkedHashMap<>();
  private final Set<String> droppedAndFound = new HashSet<>();
  private final Set<String> registered = new HashSet<>();
  private final Set<String> doubts = new LinkedHashSet<>();
  private int fields;
  private boolean anyReported;
  private boolean isFull;

  DraftCollector(DraftLocations places, boolean usedFieldsOnly) {
    this.places = places;
    this.tables = new TableHistory(places);
    this.used = new UsedColumns(places);
    this.usedFieldsOnly = usedFieldsOnly;
  }

  synchronized void note(DraftHint hint) {
    if (isFull()) {
      return;
    }
    if (hint instanceof DraftHint.Drop drop) {
      Place table = places.ofOutput(drop.table());
      dropped.put(table.key(), table.location());
      refills.dropped(table);
    } else if (hint instanceof DraftHint.ExternalTable external) {
      tables.noteExternal(places.ofOutput(external.table()));
    } else if (hint instanceof DraftHint.ModelPart part) {
      places.models().add(places.ofOutput(part.directory()).exact());
    } else if (hint instanceof DraftHint.Registration registration) {
      // Unless the job has just dropped the table, no catalog shows that its files are its own.
      Place table = places.ofOutput(registration.table());
      if (!droppedAndFound.contains(table.key())) {
        registered.add(table.location());
      }
    }
  }

  /** Called ahead of the statement's writes. */
  synchronized void note(DatasetChange change) {
    if (isFull()) {
      return;
    }
    Place target = places.ofOutput(change.target());
    DatasetRef from = change.from();
    if (from != null) {
      refills.renamed(places.ofOutput(from), target);
      // A table's rename is also a write, which takes the table's history along.
      if (change.isView()) {
        tables.renamed(places.ofOutput(from), change.target());
      }
      return;
    }
    refills.changed(target, change);
    if (change.kind() == Kind.DROP) {
      dropped.put(target.key(), target.location());
      droppedAndFound.add(target.key());
      tables.dropped(target);
    } else if (change.isView()
        || change.kind() == Kind.CREATE_EMPTY
        || (change.kind() == Kind.CREATE && change.target().catalog() != null)) {
      tables.created(target);
    }
  }

  /** The statement with what is known of its target, before it is added. */
  synchronized SeenWrite seen(Write write, CaseSensitivity names, boolean isFallback) {
    boolean intoExisting = !tables.isOwn(places.ofOutput(write.target()));
    return new SeenWrite(write, names, Set.of(), Map.of(), isFallback, intoExisting);
  }

  /**
   * Adds a statement with its own draft.
   *
   * @param reported whether it makes a contract even when it is the only one
   */
  synchronized void add(SeenWrite seen, Draft draft, boolean reported) {
    anyReported |= reported;
    if (isFull()) {
      return;
    }
    Write write = seen.write();
    Place target = places.ofOutput(write.target());
    Map<Feed, Read> feeds = tables.read(write.sources().reads());
    Optional<DatasetRef> former = places.renamedBy(write);
    former.ifPresent(from -> tables.renamed(places.ofOutput(from), write.target()));
    if (write.operation() != Operation.REMOVE) {
      tables.written(target, write, feeds);
    }
    if (usedFieldsOnly) {
      used.add(write);
    }
    doubts.addAll(draft.doubts());
    List<?> key =
        List.of(
            draft.contract(),
            write.operation(),
            feeds.keySet(),
            former.map(from -> places.ofOutput(from).key()));
    if (!distinct.containsKey(key)) {
      distinct.put(key, seen.fedBy(feeds).detached());
      fields += 1 + draft.output().fields().size() + feeds.size();
      draft.contract().inputs().forEach(input -> fields += 1 + input.fields().size());
    }
  }

  /** Empty when there is no draft. */
  synchronized Optional<JobDraft> merge(
      String id, Map<String, Object> metadata, Settings settings) {
    if (!anyReported) {
      return Optional.empty();
    }
    if (isFull()) {
      String tooMany =
          "the job's distinct drafts have over %s fields, more than one contract holds; list its temporary locations in %s"
              .formatted(MAX_FIELDS, settings.spell(Settings.Text.SCRATCH));
      return Optional.of(JobDraft.conflicted(List.of(Problem.error(Position.NONE, tooMany))));
    }
    // A contract needs an output, so a run that keeps no table has its temporary ones declared.
    LastingWrites lasting = new LastingWrites(temporaryTables(), places);
    TemporaryTables temporary =
        distinct.values().stream().allMatch(seen -> lasting.of(seen).isEmpty())
            ? new TemporaryTables(Map.of(), Map.of())
            : lasting.temporary();
    JobDrafter drafter =
        new JobDrafter(places, temporary, refills, used, dropped, registered, metadata);
    return Optional.of(drafter.draft(id, distinct.values(), doubts));
  }

  /** A table that no statement shows is one that the scratch setting covers already. */
  private TemporaryTables temporaryTables() {
    Set<String> shown = new HashSet<>();
    for (SeenWrite seen : distinct.values()) {
      shown.add(places.ofOutput(seen.write().target()).key());
      seen.write()
          .sources()
          .reads()
          .forEach(read -> shown.add(places.ofInput(read.dataset()).key()));
    }
    TemporaryTables temporary = tables.temporary();
    temporary.scratch().keySet().retainAll(shown);
    return temporary;
  }

  /** Once a statement is left out, no later one can make the draft whole. */
  private boolean isFull() {
    isFull |= fields + tables.size() + refills.size() + dropped.size() > MAX_FIELDS;
    return isFull;
  }
}
