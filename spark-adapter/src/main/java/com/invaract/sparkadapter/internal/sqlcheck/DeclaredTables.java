package com.invaract.sparkadapter.internal.sqlcheck;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CatalogRequirement;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Position;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.NormalForms;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.sparkadapter.internal.standin.StandInTable;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import com.invaract.verification.spi.dataset.Location;
import com.invaract.verification.spi.dataset.LocationIndex;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.declared.Declarations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the declaration that a name in the SQL stands for, and makes its empty table.
 *
 * @param withoutSchema collects the declarations whose table was made with no column
 */
record DeclaredTables(Declarations declared, DatasetResolver datasets, Set<Dataset> withoutSchema) {
  private static final List<String> DEFAULT_DATABASE =
      List.of(DatasetResolver.SESSION_CATALOG, "default");

  /** Empty for a dataset that the contract doesn't declare. */
  Optional<StandInTable> table(DatasetRef reached) {
    Dataset input = declared.input(reached).map(LocationIndex.Match::first).orElse(null);
    Optional<Dataset> found = declaration(reached);
    found.filter(dataset -> dataset.fields().isEmpty()).ifPresent(withoutSchema::add);
    return found.map(
        dataset ->
            new StandInTable(
                asDeclared(reached, dataset),
                DeclaredSchemas.of(dataset, input),
                NormalForms.partitioning(dataset.fields())));
  }

  /** No catalog is asked, so what the statement doesn't state is taken to be as declared. */
  private static DatasetRef asDeclared(DatasetRef reached, Dataset dataset) {
    return new DatasetRef(
        reached.addresses(),
        reached.format() == null ? format(dataset) : reached.format(),
        reached.catalog(),
        reached.csvOptions().isEmpty()
            ? CsvOption.meanings(dataset.option(DatasetOption.CSV))
            : reached.csvOptions());
  }

  /**
   * What a name is, declared or not: a table, or a path as in {@code parquet.`/data`}.
   *
   * @param name from the catalog on
   * @param location where the statement puts the table, if it says
   */
  DatasetRef dataset(List<String> name, @Nullable String format, @Nullable String location) {
    String last = name.get(name.size() - 1);
    if (name.size() == 3 && last.contains("/")) {
      return DatasetRef.of(datasets.storage().of(last), Formats.canonical(name.get(1)));
    }
    List<Address> addresses = new ArrayList<>(datasets.paths(Optional.ofNullable(location)));
    addresses.add(new Address.Table(name));
    Optional<Dataset> found = declaration(new DatasetRef(addresses, null, null));
    if (found.isEmpty() && location == null) {
      found = namedOtherwise(name);
      found.ifPresent(dataset -> addresses.add(0, address(dataset)));
    }
    // No catalog is asked, so an entry is taken to be as declared.
    CatalogRequirement entry =
        found
            .map(Dataset::catalog)
            .orElse(new CatalogRequirement(false, null, null, null, null, null, Position.NONE));
    return new DatasetRef(
        addresses,
        format,
        new CatalogIdentity(
            requireNonNullElse(entry.technology(), "hive"),
            requireNonNullElse(entry.catalogName(), name.get(0)),
            Optional.ofNullable(entry.location()).map(Locations::service).orElse(null),
            requireNonNullElse(entry.namespace(), name.subList(1, name.size() - 1)),
            requireNonNullElse(entry.table(), last)),
        CsvOption.meanings(found.map(dataset -> dataset.option(DatasetOption.CSV)).orElse(null)));
  }

  /** The catalogs that the contract names, beside Spark's own. */
  Set<String> catalogs() {
    Set<String> names = new TreeSet<>();
    all()
        .forEach(
            dataset -> {
              if (Locations.parse(dataset.location()) instanceof Location.Name name
                  && name.table().size() > 2) {
                names.add(name.table().get(0));
              }
              Optional.ofNullable(dataset.catalog())
                  .map(CatalogRequirement::catalogName)
                  .ifPresent(names::add);
            });
    return names;
  }

  /** How the SQL may name each declared dataset. */
  List<String> names() {
    return all()
        .map(dataset -> isTable(dataset) ? Locations.shown(dataset.location()) : dataset.name())
        .distinct()
        .toList();
  }

  private Optional<Dataset> declaration(DatasetRef reached) {
    return declared
        .output(reached)
        .or(() -> declared.input(reached))
        .map(LocationIndex.Match::first);
  }

  /** Finds a dataset by its catalog entry or its declared name. Empty if two locations fit. */
  private Optional<Dataset> namedOtherwise(List<String> name) {
    List<String> database = name.subList(0, name.size() - 1);
    String table = name.get(name.size() - 1);
    List<String> namespace = database.subList(1, database.size());
    boolean isCurrent =
        namespace.equals(List.of(Catalogs.of(datasets.session()).currentNamespace()));
    List<Dataset> fitting =
        all()
            .filter(
                dataset ->
                    isEntry(dataset.catalog(), namespace, table)
                        || (dataset.name().equalsIgnoreCase(table)
                            && (database.equals(DEFAULT_DATABASE)
                                || (isCurrent && !isTable(dataset)))))
            .toList();
    return fitting.stream()
                .map(dataset -> NormalForms.location(dataset.location()))
                .distinct()
                .count()
            == 1
        ? Optional.of(fitting.get(0))
        : Optional.empty();
  }

  private static boolean isEntry(
      @Nullable CatalogRequirement entry, List<String> namespace, String table) {
    return entry != null
        && table.equalsIgnoreCase(entry.table())
        && String.join(".", requireNonNullElse(entry.namespace(), namespace))
            .equalsIgnoreCase(String.join(".", namespace));
  }

  private Stream<Dataset> all() {
    return Stream.concat(
        declared.contract().outputs().stream(), declared.contract().inputs().stream());
  }

  private static boolean isTable(Dataset dataset) {
    return Locations.parse(dataset.location()) instanceof Location.Name name
        && !name.table().isEmpty()
        && !NormalForms.FILE_ENDING.matcher(dataset.location()).find();
  }

  private static Address address(Dataset dataset) {
    Location location = Locations.parse(dataset.location());
    if (location instanceof Location.Uri uri) {
      return uri.address();
    }
    if (location instanceof Location.Jdbc jdbc) {
      return jdbc.address();
    }
    if (location instanceof Location.Topic topic) {
      return new Address.Topic(topic.servers(), topic.name(), false);
    }
    if (location instanceof Location.Name name) {
      return isTable(dataset)
          ? new Address.Table(name.table())
          : new Address.Storage(StoragePaths.LOCAL, name.segments());
    }
    return new Address.Storage(StoragePaths.LOCAL, ((Location.AbsolutePath) location).segments());
  }

  private static @Nullable String format(Dataset dataset) {
    return Optional.ofNullable(dataset.format())
        .map(Formats::canonical)
        .filter(format -> !format.equals("table"))
        .orElse(null);
  }
}
