package com.invaract.contract.spi.url;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What each driver assumes, and which of its properties select a server, database or schema. */
@SuppressWarnings("ImmutableEnumChecker") // The collections are filled once, and never exposed.
enum JdbcDialect {
  POSTGRESQL(
      "postgresql pgsql",
      "5432",
      "public",
      "HOST=host,PGHOST PORT=port,PGPORT INSTANCE=cloudSqlInstance DATABASE=dbname,PGDBNAME"
          + " SCHEMA=currentSchema"),
  REDSHIFT("redshift", "5439", "public", "SCHEMA=currentSchema"),
  MYSQL("mysql mysql+srv mariadb", "3306", "", "INSTANCE=cloudSqlInstance SCHEMA=dbname"),
  SQLSERVER(
      "sqlserver",
      "1433",
      "dbo",
      "HOST=serverName,server PORT=portNumber,port INSTANCE=instanceName,instance"
          + " DATABASE=databaseName,database"),
  ORACLE("oracle", "1521", "", "DATABASE=serviceName"),
  SNOWFLAKE("snowflake", "443", "public", "INSTANCE=account DATABASE=db,database SCHEMA=schema"),
  TERADATA("teradata", "1025", "", "PORT=DBS_PORT SCHEMA=DATABASE"),
  ATHENA(
      "athena awsathena",
      "443",
      "default",
      "INSTANCE=Region,AwsRegion DATABASE=Catalog SCHEMA=Database,Schema"),
  BIGQUERY("bigquery", "443", "", "DATABASE=ProjectId SCHEMA=DefaultDataset"),
  DB2("db2", "50000", "", "SCHEMA=currentSchema"),
  VERTICA("vertica", "5433", "public", "SCHEMA=searchpath"),
  CLICKHOUSE("clickhouse ch", "8123", "default", "SCHEMA=database"),
  TRINO("trino presto", "8080", "", ""),
  HIVE("hive2", "10000", "default", "INSTANCE=zooKeeperNamespace"),
  DATABRICKS("databricks spark", "443", "default", "DATABASE=ConnCatalog SCHEMA=ConnSchema"),
  H2("h2", "9092", "public", "SCHEMA=SCHEMA"),
  DERBY("derby", "1527", "app", "DATABASE=databaseName"),
  OTHER(
      "",
      "",
      "",
      "INSTANCE=instanceName,INFORMIXSERVER DATABASE=databaseName,database,db,catalog"
          + " SCHEMA=currentSchema,schema");

  final String defaultPort;

  /** Empty when there is none, or when it is the user's name. */
  final String defaultSchema;

  private final List<String> subprotocols;
  private final Map<String, NamePart> partsByKey = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  JdbcDialect(String subprotocols, String defaultPort, String defaultSchema, String keys) {
    this.subprotocols = subprotocols.isEmpty() ? List.of() : List.of(subprotocols.split(" "));
    this.defaultPort = defaultPort;
    this.defaultSchema = defaultSchema;
    for (String entry : keys.split(" ", -1)) {
      String[] words = entry.split("[=,]", -1);
      for (int i = 1; i < words.length; i++) {
        partsByKey.put(words[i], NamePart.valueOf(words[0]));
      }
    }
  }

  /** Looks at every name in a URL's prefix, to see through a wrapper like {@code jdbc:otel:}. */
  static JdbcDialect of(String prefix) {
    List<String> names = List.of(prefix.toLowerCase(Locale.ROOT).split(":"));
    return Arrays.stream(values())
        .filter(dialect -> dialect.subprotocols.stream().anyMatch(names::contains))
        .findFirst()
        .orElse(OTHER);
  }

  String subprotocol() {
    return subprotocols.get(0);
  }

  @Nullable NamePart selectedBy(String key) {
    return partsByKey.get(key);
  }

  /** What the path after the host names. */
  NamePart pathPart() {
    return switch (this) {
      case MYSQL, TERADATA, CLICKHOUSE, HIVE, DATABRICKS -> NamePart.SCHEMA;
      default -> NamePart.DATABASE;
    };
  }

  /** Whether the URL beats a connection property of the same meaning. */
  boolean prefersUrl() {
    return this == POSTGRESQL || this == REDSHIFT;
  }

  boolean defaultsToUsersSchema() {
    return this == ORACLE || this == DB2 || this == DERBY || this == TERADATA;
  }
}
