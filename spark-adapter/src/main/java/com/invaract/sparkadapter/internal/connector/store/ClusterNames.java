package com.invaract.sparkadapter.internal.connector.store;

import com.invaract.contract.spi.url.SafeUrls;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.connector.store.Store.Access;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Locations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Names the collections, tables and indexes of stores that run on a list of hosts. Each method
 * answers empty when the options name none.
 */
final class ClusterNames {
  private static final Pattern INDEX =
      Pattern.compile("[^\\s*?{}<>|\"\\\\:-][^\\s*?{}<>|\"\\\\]*+");

  private ClusterNames() {}

  /** Each prefix overrides those before it, and under one prefix a key overrides the URI. */
  static List<DatasetRef> mongoDb(Options options, Access access) {
    List<String> prefixes =
        access == Access.READ
            ? List.of("spark.mongodb.", "spark.mongodb.input.", "spark.mongodb.read.")
            : List.of("spark.mongodb.", "spark.mongodb.output.", "spark.mongodb.write.");
    Map<String, String> found = new HashMap<>();
    for (Options layer : List.of(ofContext(), options)) {
      prefixes.forEach(prefix -> readMongoDb(layer, prefix, found));
    }
    readMongoDb(options, "", found);
    // A stream may read a list of collections, or all of them.
    boolean isQuery =
        access == Access.READ
            && (found.containsKey("pipeline")
                || found.getOrDefault("collection", "").matches("\\*|.*,.*"));
    return isQuery || !found.containsKey("database") || !found.containsKey("collection")
        ? List.of()
        : List.of(
            dataset(
                Store.MONGODB,
                found.getOrDefault("hosts", ""),
                "27017",
                "27017",
                List.of(found.get("database"), found.get("collection"))));
  }

  static List<DatasetRef> cassandra(Options options, Access access) {
    String keyspace = options.get("keyspace").orElse(null);
    String table = options.get("table").orElse(null);
    if (keyspace == null || table == null) {
      return List.of();
    }
    String cluster = options.get("cluster").orElse("default");
    Function<String, Optional<String>> setting =
        key ->
            options
                .get(key)
                .or(() -> inSession(cluster + ":" + keyspace + "/" + key))
                .or(() -> inSession(cluster + "/" + key))
                .or(() -> inSession("default/" + key))
                .or(() -> inSession(key));
    return List.of(
        dataset(
            Store.CASSANDRA,
            setting.apply("spark.cassandra.connection.host").orElse(""),
            setting.apply("spark.cassandra.connection.port").orElse("9042"),
            "9042",
            List.of(keyspace, table)));
  }

  /** A resource is a list of indexes and perhaps a type. A wildcard or a field names no index. */
  static List<DatasetRef> elasticsearch(Options options, Access access) {
    Options settings = elasticsearchSettings(options);
    String resource =
        settings
            .get(access == Access.READ ? "es.resource.read" : "es.resource.write")
            .or(() -> settings.get("es.resource"))
            .orElse("");
    List<String> indexes =
        List.of(resource.strip().replaceFirst("^/", "").split("/", -1)[0].split(",", -1));
    if (!indexes.stream().allMatch(index -> INDEX.matcher(index).matches() && !index.equals("_all"))
        || (access == Access.WRITE && indexes.size() > 1)) {
      return List.of();
    }
    String nodes = settings.get("es.nodes").orElse("");
    String port = settings.get("es.port").orElse("9200");
    return indexes.stream()
        .map(index -> dataset(Store.ELASTICSEARCH, nodes, port, "9200", List.of(index)))
        .toList();
  }

  /** The context's settings and the options, each under its full key, such as {@code es.nodes}. */
  static Options elasticsearchSettings(Options options) {
    Map<String, String> settings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    ofContext()
        .asMap()
        .forEach((key, value) -> settings.put(key.replaceFirst("^spark\\.", ""), value));
    options.get("path").ifPresent(resource -> settings.put("es.resource", resource));
    Map<String, String> full = new HashMap<>();
    options
        .asMap()
        .forEach(
            (given, value) -> {
              String key = given.replace('_', '.').toLowerCase(Locale.ROOT);
              if (key.startsWith("es.")) {
                full.put(key, value);
              } else {
                settings.put("es." + key, value);
              }
            });
    settings.putAll(full);
    return Options.of(settings);
  }

  static Optional<String> inSession(String key) {
    SQLConf conf = SQLConf.get();
    return conf.contains(key) ? Optional.of(conf.getConfString(key)) : Optional.empty();
  }

  /** These connectors don't see a later {@code SET}. */
  private static Options ofContext() {
    Map<String, String> settings = new HashMap<>();
    Scala.optional(SparkContext$.MODULE$.getActive()).stream()
        .flatMap(context -> Stream.of(context.conf().getAll()))
        .forEach(setting -> settings.put(setting._1(), setting._2()));
    return Options.of(settings);
  }

  private static void readMongoDb(Options layer, String prefix, Map<String, String> found) {
    Optional<String> uri = layer.get(prefix + "connection.uri").or(() -> layer.get(prefix + "uri"));
    if (uri.isPresent()) {
      String[] hostsAndPath =
          SafeUrls.hostAndPath("mongodb", uri.get().replaceFirst("^[\\w+]+://", "")).split("/", 2);
      found.put("hosts", hostsAndPath[0]);
      String path = hostsAndPath.length > 1 ? hostsAndPath[1].split("\\?", -1)[0] : "";
      if (!path.isEmpty()) {
        String[] name = path.split("\\.", 2);
        found.put("database", name[0]);
        if (name.length > 1) {
          found.put("collection", name[1]);
        }
      }
    }
    for (String key : List.of("database", "collection")) {
      layer.get(prefix + key).ifPresent(value -> found.put(key, value));
    }
    layer
        .get(prefix + "aggregation.pipeline")
        .or(() -> layer.get(prefix + "pipeline"))
        .ifPresent(pipeline -> found.put("pipeline", ""));
  }

  /** It matches on any of its hosts, with or without the default port, and by its name. */
  private static DatasetRef dataset(
      Store store, String hosts, String port, String defaultPort, List<String> name) {
    List<Address> addresses = new ArrayList<>();
    for (String entry : Locations.servers(hosts)) {
      String host = entry.split("/", -1)[0];
      String server = host.matches(".*:\\d+") ? host : host + ":" + port;
      if (server.endsWith(":" + defaultPort)) {
        String withoutPort = server.substring(0, server.lastIndexOf(':'));
        addresses.add(Address.StoreTable.of(store.format(), withoutPort, name));
      }
      addresses.add(Address.StoreTable.of(store.format(), server, name));
    }
    addresses.add(new Address.Table(name));
    return new DatasetRef(addresses, store.format(), null);
  }
}
