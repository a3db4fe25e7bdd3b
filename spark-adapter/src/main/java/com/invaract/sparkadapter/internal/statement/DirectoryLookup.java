package com.invaract.sparkadapter.internal.statement;

import static java.util.stream.Collectors.toSet;

import com.invaract.contract.spi.pattern.LocationPatterns;
import com.invaract.contract.spi.pattern.PatternTrie;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.HadoopPaths;
import com.invaract.sparkadapter.internal.dataset.StandInCatalog;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.StoragePaths;
import com.invaract.verification.spi.declared.DirectoryReach;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/** Looks up what a directory holds, and which directory holds a table. */
public record DirectoryLookup(DatasetResolver datasets) implements DirectoryReach.Lookup {
  @Override
  public Set<String> entries(Address.Storage directory) {
    try {
      return list(directory).map(entry -> entry.getPath().getName()).collect(toSet());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean mayHoldTables(Address.Storage directory) {
    try {
      return list(directory)
          .filter(FileStatus::isDirectory)
          .anyMatch(entry -> !StoragePaths.isPartitionDirectory(entry.getPath().getName()));
    } catch (IOException unlisted) {
      // The write may have credentials in its options, which the session lacks.
      return true;
    }
  }

  public boolean holdsData(DatasetRef dataset) {
    return dataset.storage().map(this::entries).orElse(Set.of()).stream()
        .anyMatch(HadoopPaths::mayBeData);
  }

  /** A name that leaves out its catalog or database means the current one, as in SQL. */
  @Override
  public Optional<DatasetRef> table(List<String> name) {
    CatalogPlugin catalog = catalogOf(name);
    String[] namespace = namespaceOf(name);
    if (!(catalog instanceof TableCatalog)
        || (catalog.name().equals(DatasetResolver.SESSION_CATALOG) && namespace.length != 1)) {
      return Optional.empty();
    }
    return TableHandle.load(catalog, Identifier.of(namespace, name.get(name.size() - 1)))
        .map(table -> datasets.of(table).get(0));
  }

  @Override
  public boolean resolves(List<String> name, CatalogIdentity table) {
    return table.table().equals(name.get(name.size() - 1))
        && table.namespace().equals(List.of(namespaceOf(name)))
        && table.catalogName().equals(catalogOf(name).name());
  }

  @Override
  public List<DatasetRef> tables(List<String> pattern) {
    CatalogPlugin catalog = catalogOf(pattern);
    List<String> name = pattern.subList(namesCatalog(pattern) ? 1 : 0, pattern.size());
    PatternTrie<Boolean> fitting = new PatternTrie<>();
    fitting.add(name.subList(name.size() - 1, name.size()), true);
    return namespaces(catalog, name.subList(0, name.size() - 1))
        .flatMap(namespace -> tablesIn(catalog, namespace))
        .filter(table -> !fitting.match(List.of(table.name().toLowerCase(Locale.ROOT))).isEmpty())
        .flatMap(table -> TableHandle.load(catalog, table).stream())
        .map(table -> datasets.of(table).get(0))
        .toList();
  }

  private String[] namespaceOf(List<String> name) {
    return name.size() == 1
        ? catalogs().currentNamespace()
        : name.subList(namesCatalog(name) ? 1 : 0, name.size() - 1).toArray(String[]::new);
  }

  private boolean namesCatalog(List<String> name) {
    return name.size() > 1 && catalogs().isCatalogRegistered(name.get(0));
  }

  private CatalogPlugin catalogOf(List<String> name) {
    return namesCatalog(name) ? catalogs().catalog(name.get(0)) : catalogs().currentCatalog();
  }

  private Stream<String[]> namespaces(CatalogPlugin catalog, List<String> pattern) {
    if (pattern.stream().noneMatch(LocationPatterns::isPattern)) {
      return Stream.<String[]>of(
          pattern.isEmpty() ? catalogs().currentNamespace() : pattern.toArray(String[]::new));
    }
    try {
      return catalog instanceof SupportsNamespaces all
          ? Stream.of(all.listNamespaces())
              .filter(
                  found ->
                      LocationPatterns.covers(String.join(".", pattern), String.join(".", found)))
          : Stream.empty();
    } catch (NoSuchNamespaceException none) {
      return Stream.empty();
    }
  }

  static Stream<Identifier> tablesIn(CatalogPlugin catalog, String[] namespace) {
    try {
      return catalog instanceof TableCatalog tables
          ? Stream.of(tables.listTables(namespace))
          : Stream.empty();
    } catch (NoSuchNamespaceException absent) {
      return Stream.empty();
    }
  }

  private Stream<FileStatus> list(Address.Storage directory) throws IOException {
    if (catalogs().currentCatalog() instanceof StandInCatalog) {
      // SQL is being checked with no data, and must stay away from the job's files.
      return Stream.empty();
    }
    Path path = datasets.storage().path(directory);
    try {
      return Stream.of(
          path.getFileSystem(datasets.session().sessionState().newHadoopConf()).listStatus(path));
    } catch (FileNotFoundException e) {
      return Stream.empty();
    }
  }

  private Catalogs catalogs() {
    return Catalogs.of(datasets.session());
  }
}
