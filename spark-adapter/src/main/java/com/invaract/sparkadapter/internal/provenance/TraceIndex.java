package com.invaract.sparkadapter.internal.provenance;

import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Locations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Traces by the addresses of their datasets. Not thread-safe. */
final class TraceIndex {
  private final NavigableMap<String, SourceTrace> byAddress = new TreeMap<>();

  /** What fed the data at, under or around this dataset. */
  List<SourceTrace> find(DatasetRef dataset) {
    List<SourceTrace> found = new ArrayList<>();
    for (Address address : dataset.addresses()) {
      // A glob may find anything under the directory that it starts in.
      String key =
          address instanceof Address.Storage
              ? key(address).replaceFirst("/[^/]*[*?{\\[].*", "/")
              : key(address);
      found.addAll(under(key).values());
      found.addAll(atOrAbove(key));
    }
    return found;
  }

  /** Whether there is a trace for all of this dataset, and not just for directories in it. */
  boolean covers(DatasetRef dataset) {
    return dataset.addresses().stream().anyMatch(address -> !atOrAbove(key(address)).isEmpty());
  }

  void add(DatasetRef dataset, List<SourceTrace> traces) {
    dataset.addresses().forEach(address -> add(key(address), traces));
  }

  void addAll(TraceIndex other) {
    other.byAddress.forEach((key, trace) -> add(key, List.of(trace)));
  }

  void remove(DatasetRef dataset) {
    dataset.addresses().forEach(address -> under(key(address)).clear());
  }

  private void add(String key, List<SourceTrace> traces) {
    List<SourceTrace> all =
        new ArrayList<>(List.of(byAddress.getOrDefault(key, SourceTrace.EMPTY)));
    all.addAll(traces);
    byAddress.put(key, SourceTrace.union(all).bounded());
  }

  private List<SourceTrace> atOrAbove(String key) {
    List<SourceTrace> found = new ArrayList<>();
    for (int slash = key.length() - 1; slash > 0; slash = key.lastIndexOf('/', slash - 1)) {
      Optional.ofNullable(byAddress.get(key.substring(0, slash + 1))).ifPresent(found::add);
    }
    return found;
  }

  private Map<String, SourceTrace> under(String key) {
    return byAddress.subMap(key, key + Character.MAX_VALUE);
  }

  private static String key(Address address) {
    return Locations.usualSpelling(address) + "/";
  }
}
