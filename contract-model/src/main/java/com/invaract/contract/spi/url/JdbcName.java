package com.invaract.contract.spi.url;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Which table a JDBC URL and a table's name stand for, wherever each part of that is written. */
public final class JdbcName {
  /** What the qualifiers of a table's name select, from the last to the first. */
  private static final List<NamePart> QUALIFIERS =
      List.of(NamePart.SCHEMA, NamePart.DATABASE, NamePart.LINKED_SERVER);

  private final JdbcUrl url;
  private final JdbcServers servers;
  private final Map<NamePart, String> stated;
  private final Map<NamePart, String> defaults = new EnumMap<>(NamePart.class);
  private final String table;

  private JdbcName(JdbcUrl url, String qualifiedTable, String usersSchema) {
    this.url = url;
    stated = url.selected();
    servers = JdbcServers.of(url, stated);
    // BigQuery puts one pair of quotes around a whole name.
    List<String> parts =
        DottedNames.parts(
            url.dialect == JdbcDialect.BIGQUERY ? qualifiedTable.replace("`", "") : qualifiedTable);
    table = parts.get(parts.size() - 1);
    for (int i = 0; i < Math.min(QUALIFIERS.size(), parts.size() - 1); i++) {
      String qualifier = parts.get(parts.size() - 2 - i);
      if (!qualifier.isEmpty()) {
        stated.put(QUALIFIERS.get(i), qualifier);
      }
    }
    defaults.put(NamePart.SCHEMA, usersSchema.isEmpty() ? url.dialect.defaultSchema : usersSchema);
    if (url.dialect == JdbcDialect.H2) {
      defaults.put(
          NamePart.DATABASE, url.target.replaceFirst("^.*[:/]", "").toLowerCase(Locale.ROOT));
    } else if (url.dialect == JdbcDialect.ATHENA) {
      defaults.put(NamePart.DATABASE, "awsdatacatalog");
    }
  }

  /**
   * Names a table, or with an empty {@code table}, a database.
   *
   * @param usersSchema see {@link JdbcUrl#usersSchema}
   */
  public static JdbcName of(JdbcUrl url, String table, String usersSchema) {
    return new JdbcName(url, table, usersSchema);
  }

  /** Without its qualifiers, in lower case. */
  public String table() {
    return table;
  }

  /** The database and the schema, as far as they are known, and then the table. */
  public List<String> qualifiedName() {
    return Stream.of(effective(NamePart.DATABASE), effective(NamePart.SCHEMA), table)
        .filter(part -> !part.isEmpty())
        .toList();
  }

  /** The driver's name, such as {@code jdbc:postgresql}, without {@code jdbc:}. */
  public String subprotocol() {
    return driver().replaceFirst("^jdbc:", "");
  }

  /** The first server as {@code host:port}, or the file or name of an embedded database. */
  public String server() {
    String first = servers.addresses().get(0);
    boolean lacksPort = !servers.isEmbedded() && !first.isEmpty() && !first.matches(".*:\\d*");
    return lacksPort && !url.dialect.defaultPort.isEmpty()
        ? first + ":" + url.dialect.defaultPort
        : first;
  }

  /** SQL Server's named instance, or the region of Athena or Redshift. Empty if there is none. */
  public String instance() {
    return effective(NamePart.INSTANCE);
  }

  public boolean isEmbedded() {
    return servers.isEmbedded();
  }

  /** How many of the instance, the database and the schema it states. */
  public int specificity() {
    return stated.size();
  }

  /** Whether {@code actual} is on one of these servers, and agrees with each part stated here. */
  public boolean matches(JdbcName actual) {
    return table.equals(actual.table)
        && driver().equals(actual.driver())
        && servers.include(actual.servers)
        && stated.entrySet().stream()
            .allMatch(part -> part.getValue().equals(actual.effective(part.getKey())));
  }

  private String effective(NamePart part) {
    return stated.getOrDefault(part, defaults.getOrDefault(part, ""));
  }

  private String driver() {
    return url.dialect == JdbcDialect.OTHER
        ? url.prefix.toLowerCase(Locale.ROOT).replaceAll("^embedded:|:?(//|@)$", "")
        : "jdbc:" + url.dialect.subprotocol();
  }

  /** One spelling for each table, which leaves out the default port and schema. */
  @Override
  public String toString() {
    Map<NamePart, String> parts = new EnumMap<>(stated);
    parts.entrySet().removeIf(part -> part.getValue().equals(defaults.get(part.getKey())));
    StringBuilder text = new StringBuilder(driver());
    text.append(servers.isEmbedded() ? ":" : "://").append(String.join(",", servers.addresses()));
    String schema =
        url.dialect.pathPart() == NamePart.SCHEMA ? null : parts.remove(NamePart.SCHEMA);
    parts.forEach((part, name) -> text.append(part == NamePart.INSTANCE ? '\\' : '/').append(name));
    return text.append('/').append(schema == null ? "" : schema + ".").append(table).toString();
  }
}
