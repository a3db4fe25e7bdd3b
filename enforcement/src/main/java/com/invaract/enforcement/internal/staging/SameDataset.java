package com.invaract.enforcement.internal.staging;

import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.Collections;
import java.util.Optional;

/** Tells whether two statements mean one dataset, however each of them reached it. */
final class SameDataset {
  private SameDataset() {}

  /** Two tables go by their names, since a renamed one may keep its directory. */
  static boolean is(DatasetRef one, DatasetRef other) {
    Optional<String> name = tableName(one);
    Optional<String> otherName = tableName(other);
    return (name.isPresent() && otherName.isPresent())
        ? name.get().equalsIgnoreCase(otherName.get())
        : !Collections.disjoint(one.addresses(), other.addresses());
  }

  /** Also true for a directory inside the dataset, such as a partition. */
  static boolean holds(DatasetRef dataset, DatasetRef part) {
    return is(dataset, part)
        || (tableName(part).isEmpty()
            && dataset.storage().flatMap(top -> part.storage().filter(top::contains)).isPresent());
  }

  private static Optional<String> tableName(DatasetRef dataset) {
    return dataset.addresses().stream()
        .filter(Address.Table.class::isInstance)
        .map(Object::toString)
        .findFirst();
  }
}
