package com.invaract.verification.internal.facts;

import com.invaract.verification.CatalogIdentity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dataset as the job reached it.
 *
 * @param addresses every name that it has, the one to show first
 * @param format lower case, such as {@code parquet}; null when unknown
 * @param catalog null when it was not reached through a catalog
 */
public record DatasetRef(
    List<Address> addresses, @Nullable String format, @Nullable CatalogIdentity catalog) {
  public DatasetRef {
    addresses = List.copyOf(addresses);
    if (addresses.isEmpty()) {
      throw new IllegalArgumentException("a dataset needs an address");
    }
  }

  public static DatasetRef of(Address address, @Nullable String format) {
    return new DatasetRef(List.of(address), format, null);
  }

  /** As findings and events show it. */
  public String location() {
    return addresses.get(0).toString();
  }

  /** For messages: a table's name as well as where it is stored. */
  public String describe() {
    for (Address address : addresses.subList(1, addresses.size())) {
      if (address instanceof Address.Table) {
        return address + " (" + location() + ")";
      }
    }
    return location();
  }

  /** Whether a contract could declare it. */
  public boolean hasName() {
    Address first = addresses.get(0);
    return addresses.get(addresses.size() - 1) instanceof Address.Table
        || !(first instanceof Address.Unnamed
            || (first instanceof Address.Jdbc jdbc && jdbc.table() == null));
  }
}
