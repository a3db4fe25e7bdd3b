package com.invaract.contract.internal.odcs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Quoted;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a server into the location of an object on it. */
record OdcsServer(YamlSection server) implements ObjectLocation.Source {
  private static final Pattern PLACEHOLDER = Pattern.compile("(?<!\\$)\\{(model|object)}");
  private static final Pattern GLOB = Pattern.compile("[*?\\[]|(?<!\\$)\\{");
  private static final Pattern PLAIN_NAME = Pattern.compile("[^./`]+");

  /** ODCS puts the container first in the path, where Hadoop has it before the account. */
  private static final Pattern AZURE =
      Pattern.compile(
          "(?i)(?:az|https?|abfss?|wasbs?)://(?:([^/@]+)@)?([^/@]+?\\.(blob|dfs)\\.[^/@]+)(/.*)?");

  String type() {
    return text("type").toLowerCase(Locale.ROOT);
  }

  @Override
  public Set<String> serverTypes() {
    return Set.of(type());
  }

  @Override
  public ObjectLocation place(String object) {
    String type = type();
    return switch (type) {
      case "local" -> files("path", object);
      case "s3", "azure", "sftp" -> files("location", object);
      case "custom" -> files(server.has("path") ? "path" : "location", object);
      case "databricks" -> table(object, "catalog", "schema");
      case "hive", "glue", "impala" -> table(object, "database");
      case "athena" -> table(object, "schema");
      case "kafka" -> needing(() -> known("kafka://" + address("9092") + "/" + object), "host");
      case "postgres", "postgresql" -> jdbc("postgresql://", "5432", "/", "database", object);
      case "mysql" -> jdbc("mysql://", "3306", "/", "database", object);
      case "redshift" -> jdbc("redshift://", "5439", "/", "database", object);
      case "db2" -> jdbc("db2://", "50000", "/", "database", object);
      case "vertica" -> jdbc("vertica://", "5433", "/", "database", object);
      case "clickhouse" -> jdbc("clickhouse://", "8123", "/", "database", object);
      case "trino", "presto" -> jdbc(type + "://", "8080", "/", "catalog", object);
      case "oracle" -> jdbc("oracle:thin:@//", "1521", "/", "serviceName", object);
      case "sqlserver", "synapse" ->
          jdbc("sqlserver://", "1433", ";databaseName=", "database", object);
      default -> unknown("has the type " + Quoted.of(type) + ", which names no location in Spark");
    };
  }

  private ObjectLocation files(String key, String object) {
    String path = text(key).replaceFirst("\\?[^/?=]+=.*", "");
    path = PLACEHOLDER.matcher(path).replaceAll(Matcher.quoteReplacement(object));
    List<String> segments = List.of(asInHadoop(path).split("/", -1));
    int end = segments.size();
    while (end > 0
        && (segments.get(end - 1).isEmpty() || GLOB.matcher(segments.get(end - 1)).find())) {
      end--;
    }
    String location = String.join("/", segments.subList(0, end));
    if (location.isEmpty() || location.equals(".") || location.endsWith(":")) {
      return unknown("names no file or directory in '" + key + "'");
    }
    return GLOB.matcher(location).find()
        ? unknown("has a wildcard in the middle of its '" + key + "'")
        : new ObjectLocation.Known(location, server.text("format"), server.position());
  }

  private static String asInHadoop(String location) {
    Matcher azure = AZURE.matcher(location);
    if (!azure.matches()) {
      return location;
    }
    String scheme = azure.group(3).equalsIgnoreCase("dfs") ? "abfss://" : "wasbs://";
    String path = requireNonNullElse(azure.group(4), "");
    if (azure.group(1) != null) {
      return location.matches("(?i)(abfs|wasb).*")
          ? location
          : scheme + azure.group(1) + "@" + azure.group(2) + path;
    }
    String[] parts = path.split("/", 3);
    return parts.length < 2 || parts[1].isEmpty()
        ? location
        : scheme + parts[1] + "@" + azure.group(2) + (parts.length == 3 ? "/" + parts[2] : "");
  }

  private ObjectLocation table(String object, String... keys) {
    String namespace = Stream.of(keys).map(key -> part(text(key)) + ".").collect(joining());
    return needing(() -> known(qualified(namespace, object)), keys);
  }

  private ObjectLocation jdbc(
      String driver, String port, String separator, String key, String object) {
    String url = "jdbc:" + driver + address(port) + separator + text(key);
    String schema = server.has("schema") ? part(text("schema")) + "." : "";
    return needing(() -> known(url + "/" + qualified(schema, object)), "host", key);
  }

  /** A physical name that has a dot is already qualified. */
  private static String qualified(String namespace, String object) {
    return object.contains(".") ? object : namespace + object;
  }

  private static String part(String name) {
    return PLAIN_NAME.matcher(name).matches() ? name : "`" + name + "`";
  }

  private String address(String defaultPort) {
    String host = text("host").replaceFirst("^\\w+://", "");
    return host.matches(".*:[0-9]+") ? host : host + ":" + server.text("port", defaultPort);
  }

  private ObjectLocation needing(Supplier<ObjectLocation> placement, String... keys) {
    return Stream.of(keys)
        .filter(key -> text(key).isEmpty())
        .findFirst()
        .map(key -> unknown("has no '" + key + "'"))
        .orElseGet(placement);
  }

  private ObjectLocation known(String location) {
    return new ObjectLocation.Known(location, null, server.position());
  }

  private ObjectLocation unknown(String predicate) {
    return new ObjectLocation.Unknown("the server " + Quoted.of(text("server")) + " " + predicate);
  }

  private String text(String key) {
    return server.text(key, "").strip();
  }
}
