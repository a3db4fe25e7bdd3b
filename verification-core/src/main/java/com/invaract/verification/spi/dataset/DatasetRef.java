package com.invaract.verification.spi.dataset;

import com.invaract.contract.spi.CsvOption;
import com.invaract.verification.CatalogIdentity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A dataset as the job reached it.
 *
 * @param addresses every name that it has. Messages show the first
 * @param format lower case, such as {@code parquet}; null when unknown
 * @param catalog null when it was not reached through a catalog
 * @param csvOptions the options in force, with the engine's defaults; empty unless it is CSV
 * @param unstated what the job does not state about it, each with how the engine lets it do so
 */
public record DatasetRef(
    List<Address> addresses,
    @Nullable String format,
    @Nullable CatalogIdentity catalog,
    Map<CsvOption, String> csvOptions,
    Map<Unstated, String> unstated) {
  public DatasetRef {
    addresses = List.copyOf(addresses);
    csvOptions = Map.copyOf(csvOptions);
    unstated = Map.copyOf(unstated);
    if (addresses.isEmpty()) {
      throw new IllegalArgumentException("a dataset needs an address");
    }
  }

  public DatasetRef(
      List<Address> addresses, @Nullable String format, @Nullable CatalogIdentity catalog) {
    this(addresses, format, catalog, Map.of());
  }

  public DatasetRef(
      List<Address> addresses,
      @Nullable String format,
      @Nullable CatalogIdentity catalog,
      Map<CsvOption, String> csvOptions) {
    this(addresses, format, catalog, csvOptions, Map.of());
  }

  public static DatasetRef of(Address address, @Nullable String format) {
    return new DatasetRef(List.of(address), format, null);
  }

  public DatasetRef withCsvOptions(Map<CsvOption, String> options) {
    return new DatasetRef(addresses, format, catalog, options, unstated);
  }

  public DatasetRef withUnstated(Unstated fact, String fix) {
    Map<Unstated, String> all = new HashMap<>(unstated);
    all.put(fact, fix);
    return new DatasetRef(addresses, format, catalog, csvOptions, all);
  }

  /** If false, the empty schema of a read or write of it means that the columns are unknown. */
  public boolean statesColumns() {
    return !unstated.containsKey(Unstated.COLUMNS);
  }

  /** As findings and events show it. */
  public String location() {
    return addresses.get(0).toString();
  }

  /** The directory or file that holds it, if it has one. */
  public Optional<Address.Storage> storage() {
    return addresses.get(0) instanceof Address.Storage stored
        ? Optional.of(stored)
        : Optional.empty();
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
