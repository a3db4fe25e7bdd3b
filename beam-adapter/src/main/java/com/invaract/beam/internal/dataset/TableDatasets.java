package com.invaract.beam.internal.dataset;

import com.invaract.contract.spi.url.JdbcUrl;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Locations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Names the tables of databases and of Iceberg, as on Spark. No secret of theirs is kept. */
public final class TableDatasets {
  private static final String ICEBERG = "iceberg";

  private TableDatasets() {}

  /** Takes the connection's properties as {@code JdbcIO} does: {@code key=value;key=value}. */
  public static DatasetRef jdbc(
      String url, @Nullable String user, String connectionProperties, String table) {
    Map<String, String> properties = new HashMap<>();
    for (String pair : connectionProperties.split(";", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        properties.put(parts[0].strip(), parts[1]);
      }
    }
    if (user != null) {
      properties.put("user", user);
    }
    JdbcUrl database = JdbcUrl.parse(url, properties);
    return DatasetRef.of(
        new Address.Jdbc(database.toString(), table, database.usersSchema()), "jdbc");
  }

  /**
   * A table of an Iceberg catalog.
   *
   * @param service the catalog's URI, or else its warehouse
   * @param name the namespace, and last the table
   * @param directory null if it is not known
   */
  public static DatasetRef iceberg(
      String catalog, @Nullable String service, List<String> name, @Nullable String directory) {
    List<Address> addresses = new ArrayList<>();
    if (directory != null) {
      addresses.addAll(FileDatasets.directory(directory, ICEBERG).addresses());
    }
    addresses.add(new Address.Table(Stream.concat(Stream.of(catalog), name.stream()).toList()));
    int last = name.size() - 1;
    return new DatasetRef(
        addresses,
        ICEBERG,
        new CatalogIdentity(
            ICEBERG,
            catalog,
            service == null ? null : Locations.service(service),
            name.subList(0, last),
            name.get(last)));
  }
}
