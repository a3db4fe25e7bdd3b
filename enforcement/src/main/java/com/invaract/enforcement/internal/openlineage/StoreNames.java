package com.invaract.enforcement.internal.openlineage;

import com.invaract.contract.spi.url.JdbcName;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.Address;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** OpenLineage's names for the tables of databases and warehouses, and for Pub/Sub. */
final class StoreNames {
  private static final Map<String, String> JDBC_SCHEMES =
      Map.of("postgresql", "postgres", "sqlserver", "mssql", "hive2", "hive");
  private static final Pattern REDSHIFT_ENDPOINT =
      Pattern.compile(
          "^([^.]+)\\.[^.]+\\.([^.]+)\\.redshift(?:-serverless)?\\.amazonaws\\.com(?=:)");

  private StoreNames() {}

  static LineageName of(Address.Storage uri, @Nullable CatalogIdentity entry) {
    List<String> path = uri.segments();
    if (uri.root().isEmpty()) {
      return pubsub(path);
    }
    String name = String.join(".", path);
    String[] root = uri.root().split(":(//)?", 2);
    return switch (root[0]) {
      case "bigquery" -> {
        // Only the catalog entry keeps the colon in a project such as example.com:shop.
        String project =
            entry != null && entry.technology().equals("bigquery")
                ? entry.namespace().get(0)
                : root[1];
        yield new LineageName("bigquery", project.isEmpty() ? name : project + "." + name);
      }
      case "snowflake" -> snowflake(root[1], name);
      case "cassandra" ->
          new LineageName(uri.root() + (root[1].contains(":") ? "" : ":9042"), name);
      default -> new LineageName(uri.root(), name);
    };
  }

  static LineageName of(JdbcName table) {
    String scheme = JDBC_SCHEMES.getOrDefault(table.subprotocol(), table.subprotocol());
    String name = String.join(".", table.qualifiedName());
    return switch (scheme) {
      case "bigquery" -> new LineageName(scheme, name);
      case "snowflake" -> snowflake(table.server(), name);
      case "redshift" -> new LineageName("redshift://" + redshiftCluster(table), name);
      case "awsathena", "athena" ->
          new LineageName(
              "awsathena://"
                  + (table.instance().isEmpty()
                      ? table.server()
                      : "athena." + table.instance() + ".amazonaws.com"),
              name);
      default ->
          new LineageName(scheme + (table.isEmbedded() ? ":" : "://") + table.server(), name);
    };
  }

  /** Turns {@code projects/p/topics/t} into {@code topic:p:t}, and a subscription likewise. */
  private static LineageName pubsub(List<String> path) {
    return new LineageName(
        "pubsub",
        String.join("/", path).replaceFirst("^projects/([^/]+)/(topic|subscription)s/", "$2:$1:"));
  }

  /** As {@code cluster.region:port}, where the URL tells the cluster and the region. */
  private static String redshiftCluster(JdbcName table) {
    return table.instance().isEmpty()
        ? REDSHIFT_ENDPOINT.matcher(table.server()).replaceFirst("$1.$2")
        : table.server().replace(":", "." + table.instance() + ":");
  }

  private static LineageName snowflake(String server, String name) {
    String account = server.replaceFirst("(\\.snowflakecomputing\\.com)?(:\\d+)?$", "");
    return new LineageName("snowflake://" + account, name.toUpperCase(Locale.ROOT));
  }
}
