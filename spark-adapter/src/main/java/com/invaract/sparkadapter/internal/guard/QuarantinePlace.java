package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Quarantine;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.sparkadapter.internal.guard.UnguardableChecks.Obstacle;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.Locations;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a quarantine is. Only the session knows a table's storage, or a relative path's. */
final class QuarantinePlace {
  private QuarantinePlace() {}

  /** Its name in SQL; null unless it is in one of Spark's catalogs. */
  static @Nullable String table(Quarantine quarantine) {
    return Locations.parse(quarantine.location()) instanceof Location.Name name
            && !name.table().isEmpty()
        ? TargetReader.quoted(name.table())
        : null;
  }

  /** Why the bad rows of a write to this target can't go there. */
  static Optional<Obstacle> obstacle(
      Quarantine quarantine, DatasetRef target, DatasetResolver datasets) {
    if (Locations.parse(quarantine.location()) instanceof Location.Topic) {
      return Optional.of(
          new Obstacle("the quarantine is a topic", "Give the quarantine a path or a table."));
    }
    return addresses(quarantine, datasets).stream()
            .anyMatch(place -> target.addresses().stream().anyMatch(own -> overlap(place, own)))
        ? Optional.of(
            new Obstacle(
                "the quarantine overlaps the output's own storage, where readers would see its rows",
                "Give the quarantine a place of its own."))
        : Optional.empty();
  }

  private static List<Address> addresses(Quarantine quarantine, DatasetResolver datasets) {
    if (Locations.parse(quarantine.location()) instanceof Location.Jdbc database) {
      return List.of(database.address());
    }
    String table = table(quarantine);
    if (table == null) {
      return List.of(datasets.storage().of(quarantine.location()));
    }
    if (!datasets.session().catalog().tableExists(table)) {
      return List.of();
    }
    return Scala.list(TargetReader.plan(datasets.session().table(table)).collectLeaves()).stream()
        .flatMap(leaf -> Relations.datasets(leaf, datasets).orElse(List.of()).stream())
        .flatMap(dataset -> dataset.addresses().stream())
        .toList();
  }

  private static boolean overlap(Address one, Address other) {
    return (one instanceof Address.Storage first && other instanceof Address.Storage second)
        ? first.contains(second) || second.contains(first)
        : Locations.usualSpelling(one).equals(Locations.usualSpelling(other));
  }
}
