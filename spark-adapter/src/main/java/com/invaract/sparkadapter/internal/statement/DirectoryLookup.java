package com.invaract.sparkadapter.internal.statement;

import static java.util.stream.Collectors.toSet;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.HadoopPaths;
import com.invaract.sparkadapter.internal.dataset.StandInCatalog;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.declared.DirectoryReach;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;

/** Looks up what a directory holds, and which directory holds a table. */
public record DirectoryLookup(DatasetResolver datasets) implements DirectoryReach.Lookup {
  @Override
  public Set<String> entries(Address.Storage directory) {
    if (catalogs().currentCatalog() instanceof StandInCatalog) {
      // SQL is being checked with no data, and must stay away from the job's files.
      return Set.of();
    }
    Path path = datasets.storage().path(directory);
    try {
      return Arrays.stream(
              path.getFileSystem(datasets.session().sessionState().newHadoopConf())
                  .listStatus(path))
          .map(entry -> entry.getPath().getName())
          .collect(toSet());
    } catch (FileNotFoundException e) {
      return Set.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public boolean holdsData(DatasetRef dataset) {
    return dataset.storage().map(this::entries).orElse(Set.of()).stream()
        .anyMatch(HadoopPaths::mayBeData);
  }

  /** A name that leaves out its catalog or database means the current one, as in SQL. */
  @Override
  public Optional<DatasetRef> table(List<String> name) {
    CatalogManager catalogs = catalogs();
    boolean namesCatalog = name.size() > 1 && catalogs.isCatalogRegistered(name.get(0));
    CatalogPlugin catalog =
        namesCatalog ? catalogs.catalog(name.get(0)) : catalogs.currentCatalog();
    String[] namespace =
        name.size() == 1
            ? catalogs.currentNamespace()
            : name.subList(namesCatalog ? 1 : 0, name.size() - 1).toArray(String[]::new);
    if (!(catalog instanceof TableCatalog)
        || (catalog.name().equals(DatasetResolver.SESSION_CATALOG) && namespace.length != 1)) {
      return Optional.empty();
    }
    return TableHandle.load(catalog, Identifier.of(namespace, name.get(name.size() - 1)))
        .map(table -> datasets.of(table).get(0));
  }

  private CatalogManager catalogs() {
    return datasets.session().sessionState().catalogManager();
  }
}
