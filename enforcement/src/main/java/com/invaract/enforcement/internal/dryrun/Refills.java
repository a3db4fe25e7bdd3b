package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.WhenHalfWritten;
import com.invaract.enforcement.internal.dryrun.DraftLocations.Place;
import com.invaract.enforcement.spi.DatasetChange;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the outputs that a run empties or changes, and then refills. Not thread-safe. */
final class Refills {
  /** By exact name: what awaits its refill, and whether every change to it can be undone. */
  private final Map<String, Boolean> restorable = new HashMap<>();

  private final Map<String, String> formerNames = new HashMap<>();
  private final Map<String, WhenHalfWritten> byOutput = new HashMap<>();

  int size() {
    return restorable.size() + formerNames.size();
  }

  void dropped(Place table) {
    restorable.put(table.exactKey(), false);
    Optional.ofNullable(formerNames.remove(table.exactKey()))
        .ifPresent(former -> restorable.replace(former, false));
  }

  void renamed(Place from, Place to) {
    restorable.putIfAbsent(from.exactKey(), true);
    formerNames.put(to.exactKey(), from.exactKey());
    refilled(to);
  }

  /** For any change but a rename. */
  void changed(Place target, DatasetChange change) {
    if (change.kind() == DatasetChange.Kind.DROP) {
      dropped(target);
    } else if (change.kind().halfWrites()) {
      restorable.merge(target.exactKey(), change.canBeRestored(), Boolean::logicalAnd);
    } else if (change.kind().fills()) {
      refilled(target);
    }
  }

  /** Null for an output that is never half written. */
  @Nullable WhenHalfWritten of(String outputKey) {
    return byOutput.get(outputKey);
  }

  private void refilled(Place target) {
    Boolean canUndo = restorable.remove(target.exactKey());
    if (canUndo != null) {
      byOutput.merge(
          target.key(),
          canUndo ? WhenHalfWritten.RESTORE : WhenHalfWritten.FINISH,
          (first, second) -> first == second ? first : WhenHalfWritten.FINISH);
    }
  }
}
