package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.LocationIndex.Match;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Judges commands that give files another table's name, or a table's name other files. */
record TableMoves(Declarations declared) {
  /** The change itself, and what a rename or a new location takes from the dataset that it was. */
  List<Effect> effects(Change change) {
    if (change.operation() == Operation.REMOVE) {
      declared.storage().noteRemoval(change.target());
    }
    if (!(change.content() instanceof WritePayload.Moved moved)) {
      return List.of(change);
    }
    DatasetRef before = moved.from();
    DatasetRef after = change.target();
    if (declared.output(after).isEmpty()) {
      return List.of(change);
    }
    Optional<Effect> intrusion =
        after.storage().equals(before.storage())
            ? Optional.empty()
            : intrusion(change.command(), after);
    if (intrusion.isPresent()) {
      return List.of(intrusion.get());
    }
    List<Effect> effects = new ArrayList<>(List.of(arrival(change, moved)));
    if (isLeft(before, after)) {
      effects.add(Change.removal(change.command(), before));
    }
    return effects;
  }

  /** None unless the new table is a declared output, and takes over files that it did not have. */
  List<Effect> effects(Effect.Adoption adoption) {
    DatasetRef table = adoption.target();
    if (declared.output(table).isEmpty()) {
      return List.of();
    }
    Optional<Effect> intrusion = intrusion(adoption.command(), table);
    boolean isOwn = intrusion.isEmpty() && declared.storage().isOwn(table);
    return isOwn || !adoption.findsFiles().getAsBoolean()
        ? List.of()
        : List.of(intrusion.orElseGet(adoption.onOutput()));
  }

  /**
   * The change to the destination. After an overwrite, it has the rows found at its new location.
   */
  private Change arrival(Change change, WritePayload.Moved moved) {
    if (change.saveMode() != SaveMode.OVERWRITE) {
      return change;
    }
    // Another table that comes to stand over the output's own files takes nothing from it.
    boolean wasTheOutput =
        first(declared.output(moved.from())).equals(first(declared.output(change.target())));
    return !wasTheOutput && declared.storage().isOwn(change.target())
        ? change.withSaveMode(null)
        : change.withContent(new WritePayload.Adopted(moved.schema()));
  }

  /** An output in {@code error} mode is made anew by each run, so the job may move it on. */
  private boolean isLeft(DatasetRef before, DatasetRef after) {
    Optional<Dataset> output = first(declared.output(before));
    if (output.isPresent()) {
      return !output.equals(first(declared.output(after)))
          && output.get().saveMode() != SaveMode.ERROR;
    }
    Optional<Dataset> input = first(declared.input(before));
    return input.isPresent() && !input.equals(first(declared.input(after)));
  }

  /** An output's table over another declared dataset would overwrite that with its next write. */
  private Optional<Effect> intrusion(String command, DatasetRef table) {
    List<Address> names =
        table.addresses().stream().filter(Address.Table.class::isInstance).toList();
    Optional<Dataset> named =
        names.isEmpty()
            ? Optional.empty()
            : first(declared.output(new DatasetRef(names, null, null)));
    if (named.isEmpty() || declared.storage().wasOf(named.get(), table)) {
      return Optional.empty();
    }
    return table
        .storage()
        .map(directory -> DatasetRef.of(directory, null))
        .flatMap(
            files ->
                declared
                    .output(files)
                    .or(() -> declared.input(files).filter(match -> match.below().isEmpty())))
        .filter(match -> !match.declarations().contains(named.get()))
        .map(
            other ->
                new Effect.Refused(
                    command,
                    "would store output '%s' at %s, which the contract declares as '%s'"
                        .formatted(
                            named.get().name(),
                            Locations.shown(other.first().location()),
                            other.first().name()),
                    "Give the table a directory of its own. If the two are one dataset, declare the output by that path.",
                    null));
  }

  private static Optional<Dataset> first(Optional<Match<Dataset>> match) {
    return match.map(Match::first);
  }
}
