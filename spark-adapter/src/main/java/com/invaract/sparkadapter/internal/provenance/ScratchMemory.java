package com.invaract.sparkadapter.internal.provenance;

import com.invaract.verification.internal.facts.Address;
import com.invaract.verification.internal.facts.DatasetRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** What this application has put under its scratch locations. */
public final class ScratchMemory {
  private final NavigableMap<String, Trace> byAddress = new TreeMap<>();

  /** What fed the data at, under or around this dataset; none for data that was there before. */
  public synchronized List<Trace> find(DatasetRef dataset) {
    List<Trace> found = new ArrayList<>();
    for (Address address : dataset.addresses()) {
      // A glob may find anything under the directory that it starts in.
      String key =
          address instanceof Address.Storage
              ? key(address).replaceFirst("/[^/]*[*?{\\[].*", "/")
              : key(address);
      found.addAll(under(key).values());
      for (int slash = key.lastIndexOf('/', key.length() - 2);
          slash > 0;
          slash = key.lastIndexOf('/', slash - 1)) {
        Optional.ofNullable(byAddress.get(key.substring(0, slash + 1))).ifPresent(found::add);
      }
    }
    return found;
  }

  public synchronized void add(DatasetRef dataset, Trace trace) {
    for (Address address : dataset.addresses()) {
      byAddress.merge(key(address), trace, (before, more) -> Trace.union(List.of(before, more)));
    }
  }

  public synchronized void forget(DatasetRef dataset) {
    dataset.addresses().forEach(address -> under(key(address)).clear());
  }

  private Map<String, Trace> under(String key) {
    return byAddress.subMap(key, key + Character.MAX_VALUE);
  }

  private static String key(Address address) {
    return (address instanceof Address.Storage
            ? address.toString()
            : address.toString().toLowerCase(Locale.ROOT))
        + "/";
  }
}
