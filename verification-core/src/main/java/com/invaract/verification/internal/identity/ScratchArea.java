package com.invaract.verification.internal.identity;

import com.invaract.verification.internal.facts.Address;
import com.invaract.verification.internal.facts.DatasetRef;
import java.util.List;

/** The locations under which a job writes, reads and drops freely. */
public final class ScratchArea {
  private final boolean isEmpty;
  private final LocationIndex<String> index;

  public ScratchArea(List<String> locations, String defaultRoot) {
    isEmpty = locations.isEmpty();
    index = new LocationIndex<>(locations, location -> location, defaultRoot);
  }

  public boolean contains(DatasetRef dataset) {
    return !isEmpty
        && (holds(dataset) || dataset.addresses().stream().anyMatch(this::holdsNamespaceOf));
  }

  private boolean holdsNamespaceOf(Address address) {
    return address instanceof Address.Table table
        && holds(
            DatasetRef.of(
                new Address.Table(table.parts().subList(0, table.parts().size() - 1)), null));
  }

  private boolean holds(DatasetRef dataset) {
    return index.find(dataset, LocationIndex.Depth.ANYTHING).isPresent();
  }
}
