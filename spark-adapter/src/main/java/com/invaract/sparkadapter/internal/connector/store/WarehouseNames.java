package com.invaract.sparkadapter.internal.connector.store;

import com.invaract.contract.spi.url.JdbcName;
import com.invaract.contract.spi.url.JdbcUrl;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.connector.jdbc.JdbcConnector;
import com.invaract.sparkadapter.internal.connector.store.Store.Access;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.BigQueryTable;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkContext$;

/** Names the tables of SQL warehouses. Each method answers empty for a query. */
final class WarehouseNames {
  private static final String BIGQUERY_SETTINGS = "spark.datasource.bigquery.";

  private WarehouseNames() {}

  /** The project is the table's own, else Dataproc's, else the one that is billed. */
  static List<DatasetRef> bigQuery(Options options, Access access) {
    Optional<String> project =
        options
            .get("project")
            .or(WarehouseNames::dataprocProject)
            .or(() -> bigQuerySetting(options, "parentProject"));
    return options
        .get("table")
        .or(() -> options.get("path"))
        .flatMap(
            spec ->
                BigQueryTable.parse(
                    spec, project.orElse(null), options.get("dataset").orElse(null)))
        .map(BigQueryTable::toDataset)
        .stream()
        .toList();
  }

  /** An option that the session's settings may give too, with or without their prefix. */
  static Optional<String> bigQuerySetting(Options options, String key) {
    return options
        .get(key)
        .or(() -> ClusterNames.inSession(BIGQUERY_SETTINGS + key))
        .or(() -> ClusterNames.inSession(key));
  }

  static List<DatasetRef> snowflake(Options options, Access access) {
    Map<String, String> jdbc = new HashMap<>();
    options.get("sfDatabase").ifPresent(name -> jdbc.put("db", name));
    options.get("sfSchema").ifPresent(name -> jdbc.put("schema", name));
    Optional<String> host = options.get("sfURL").map(url -> url.replaceFirst("^\\w+://", ""));
    return table(Store.SNOWFLAKE, host.map("jdbc:snowflake://"::concat), jdbc, options);
  }

  /** Through the Data API there is no URL, but there is a database. */
  static List<DatasetRef> redshift(Options options, Access access) {
    return table(Store.REDSHIFT, options.get("url"), Map.of(), options);
  }

  /** The table has the name that it has through plain JDBC, and its qualified name. */
  private static List<DatasetRef> table(
      Store store, Optional<String> url, Map<String, String> properties, Options options) {
    String hostless =
        "jdbc:" + store.format() + "://unknown/" + options.get("data_api_database").orElse("");
    Map<String, String> jdbc = new HashMap<>(properties);
    jdbc.put("url", url.orElse(hostless));
    jdbc.put("dbtable", options.get("dbtable").orElse(""));
    Address.Jdbc address =
        (Address.Jdbc) new JdbcConnector().addresses("jdbc", Options.of(jdbc)).get(0);
    if (address.table() == null || options.get("query").isPresent()) {
      return List.of();
    }
    Address name =
        new Address.Table(
            JdbcName.of(JdbcUrl.parse(address.url()), address.table(), "").qualifiedName());
    return List.of(
        new DatasetRef(
            url.isPresent() ? List.of(address, name) : List.of(name), store.format(), null));
  }

  private static Optional<String> dataprocProject() {
    return Scala.optional(SparkContext$.MODULE$.getActive())
        .map(context -> context.hadoopConfiguration().get("fs.gs.project.id"));
  }
}
