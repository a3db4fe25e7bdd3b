package com.invaract.beam.internal.dataset;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the table in the simplest SQL. The text itself is never kept, since it may hold values. */
public final class JdbcStatements {
  private static final String PART = "(?:[\\p{L}\\p{N}_$#]++|\"[^\"]++\"|`[^`]++`|\\[[^\\]]++\\])";
  private static final String NAME = PART + "(?:\\." + PART + "){0,2}";

  private static final Pattern TABLE = Pattern.compile(NAME);
  private static final Pattern SELECT =
      Pattern.compile(
          "(?is)select\\s++(?<list>.*?)\\bfrom\\s++(?<table>"
              + NAME
              + ")(?:\\s++(?:where|order\\s++by|limit)\\b.*)?");
  private static final Pattern SOURCE_WORD =
      Pattern.compile("(?i)\\b(?:select|from|join|union|table)\\b|;");

  /** A literal, or other text without a bracket, a comment, a query or a statement's end. */
  private static final String PLAIN = "(?:'[^'\\\\]*+'|(?!--|/\\*|\\bselect\\b)[^();'])";

  /** Values in brackets. They may call functions, two deep, as in {@code UPPER(TRIM(?))}. */
  private static final String ROW = "\\((?:P|\\((?:P|\\(P*+\\))*+\\))*+\\)".replace("P", PLAIN);

  private static final Pattern INSERT =
      Pattern.compile(
          "(?is)insert\\s++into\\s++(?<table>"
              + NAME
              + ")\\s*+(?:\\((?<list>[^()]*+)\\)\\s*+)?values\\s*+"
              + ROW
              + "(?:\\s*+on\\s++conflict\\s*+(?:\\([^();']*+\\)\\s*+)?do\\s++nothing)?");

  /**
   * A statement on one table.
   *
   * @param columns those that it lists; empty when it takes them all
   */
  public record TableStatement(String table, List<String> columns) {}

  private JdbcStatements() {}

  public static boolean isTableName(String text) {
    return TABLE.matcher(text).matches();
  }

  /** Empty unless the query reads one table, with no join and no subquery. */
  public static Optional<TableStatement> select(String sql) {
    String text = trimmed(sql);
    return SOURCE_WORD.matcher(text).results().count() == 2
        ? parse(SELECT, text)
        : Optional.empty();
  }

  /** Empty unless it is an INSERT of one row of values, which changes no other row. */
  public static Optional<TableStatement> insert(String sql) {
    return parse(INSERT, trimmed(sql));
  }

  private static Optional<TableStatement> parse(Pattern pattern, String text) {
    Matcher statement = pattern.matcher(text);
    if (!statement.matches()) {
      return Optional.empty();
    }
    String list = requireNonNullElse(statement.group("list"), "*").strip();
    List<String> columns =
        list.equals("*")
            ? List.of()
            : Stream.of(list.split(","))
                .map(name -> name.strip().replaceAll("[\"`\\[\\]]", ""))
                .toList();
    return Optional.of(new TableStatement(statement.group("table"), columns));
  }

  private static String trimmed(String sql) {
    String text = sql.strip();
    return text.endsWith(";") ? text.substring(0, text.length() - 1).strip() : text;
  }
}
