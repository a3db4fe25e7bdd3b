package com.invaract.contract.spi.url;

import java.util.Map;
import java.util.regex.Pattern;

/**
 * A declared location of the form {@code <JDBC URL>/<table>}.
 *
 * @param table as it was typed; empty when it was left out
 */
public record JdbcLocation(JdbcUrl url, String table) {
  private static final Pattern PROPERTIES = Pattern.compile("[?;]|#\\w++=");
  private static final Pattern NO_TABLE = Pattern.compile("[=@&]|^[^(]*+\\)");

  public static JdbcLocation parse(String location) {
    JdbcSyntax syntax = JdbcSyntax.of(location);
    String rest = syntax.rest();
    int slash = rest.lastIndexOf('/');
    String last = rest.substring(slash + 1);
    String table = SafeUrls.before(PROPERTIES, last);
    boolean opensHost = slash == 1 && rest.startsWith("//");
    if (slash < 0 || opensHost || NO_TABLE.matcher(table).find()) {
      return new JdbcLocation(new JdbcUrl(syntax, Map.of()), "");
    }
    // Properties may follow the table too.
    String url = rest.substring(0, slash) + last.substring(table.length());
    return new JdbcLocation(new JdbcUrl(syntax.withRest(url), Map.of()), table);
  }

  public JdbcName name() {
    return JdbcName.of(url, table, "");
  }

  /** Without credentials, or any property that selects nothing. */
  @Override
  public String toString() {
    return table.isEmpty() ? url.toString() : url + "/" + table;
  }
}
