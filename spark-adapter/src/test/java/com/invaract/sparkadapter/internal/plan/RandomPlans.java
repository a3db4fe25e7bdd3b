package com.invaract.sparkadapter.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Random queries over the tables {@code a} and {@code b}. Each has the columns x, y and s. */
record RandomPlans(Random random) {
  static final List<String> CONDITIONS =
      List.of(
          "x = 1",
          "x > 0",
          "y <= 1",
          "x = y",
          "x <> 2 OR y IS NOT NULL",
          "x < y OR s = 'a'",
          "s = 'a'",
          "x IS NOT NULL");

  /** Rows with many repeated values and nulls. With {@code keyed}, no two have one x. */
  String table(boolean keyed) {
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < (keyed ? 5 : 9); i++) {
      String x = keyed ? (i < 3 ? "" + (i + 1) : "NULL") : one("0", "1", "1", "2", "4", "NULL");
      String s = one("'a'", "'A'", "'a '", "'1'", "'01'", "NULL");
      rows.add("(int(%s), int(%s), string(%s))".formatted(x, one("0", "1", "2", "NULL"), s));
    }
    return "SELECT * FROM VALUES " + String.join(", ", rows) + " AS vs(x, y, s)";
  }

  String query(int depth) {
    if (depth == 0) {
      return one(
          "SELECT * FROM a",
          "SELECT * FROM a",
          "SELECT * FROM b",
          "SELECT * FROM b",
          "SELECT int(id) x, int(id % 2) y, string(id) s FROM range("
              + one("3", "0", "5, 0, -2")
              + ")",
          "SELECT * FROM VALUES (1, 1, 'a'), (" + one("1", "2") + ", 2, 'A') AS vs(x, y, s)");
    }
    String from = " FROM (" + query(depth - 1) + ") lt ";
    String key = one("x", "y", "x, y", "x, s");
    return switch (random.nextInt(13)) {
      case 0 -> "SELECT " + number() + " x, " + number() + " y, " + text() + " s" + from;
      case 1 -> "SELECT *" + from + "WHERE " + one(CONDITIONS.toArray(String[]::new));
      case 2 -> "SELECT DISTINCT " + one("*", "x, 1 y, 'a' s", "x, y, 'a' s", "x, x y, s") + from;
      case 3 ->
          one(
                  "SELECT x, max(y) y, min(s) s%sGROUP BY x",
                  "SELECT x, y, min(s) s%sGROUP BY x, y",
                  "SELECT x, y, s%sGROUP BY x, y, s",
                  "SELECT x, 1 y, s%sGROUP BY x, s")
              .formatted(from);
      case 4 ->
          "SELECT x, y, max(s) s"
              + from
              + one(
                  "GROUP BY ROLLUP(x, y)",
                  "GROUP BY CUBE(x, y)",
                  "GROUP BY GROUPING SETS ((x, y), (x, y))");
      case 5 ->
          "SELECT max(x) x, int(count(*)) y, min(s) s" + from + one("", "HAVING count(*) > 3");
      case 6 ->
          "SELECT x, %s y, s FROM (SELECT *, %s() OVER (PARTITION BY %s ORDER BY s) n%s) WHERE %s"
              .formatted(
                  one("y", "n"),
                  one("row_number", "row_number", "rank"),
                  key,
                  from,
                  one("n = 1", "n <= 1", "n < 3", "n = 2", "n = 1 OR x = 1"));
      case 7 -> "SELECT *" + from + one("LIMIT 1", "LIMIT 3", "ORDER BY x", "LIMIT 3 OFFSET 1");
      case 8 ->
          "(SELECT *%s) %s (%s)"
              .formatted(
                  from,
                  one("UNION ALL", "UNION", "EXCEPT", "EXCEPT ALL", "INTERSECT", "INTERSECT ALL"),
                  other(depth));
      case 9 ->
          one(
                  "SELECT x, e y, s%sLATERAL VIEW explode(array(y, 1)) v AS e",
                  "SELECT *%sWHERE y IN (SELECT x FROM b)",
                  "SELECT *%sWHERE NOT y IN (SELECT x FROM b WHERE x > 1)")
              .formatted(from);
      case 10 ->
          "SELECT *" + from + one("SEMI", "ANTI") + " JOIN (" + other(depth) + ") rt ON " + on();
      default ->
          "SELECT %s x, %s y, %s s%s%s"
              .formatted(
                  one("lt.x", "lt.x", "rt.x"),
                  one("lt.y", "rt.y", "rt.x"),
                  one("lt.s", "rt.s"),
                  from,
                  one(
                              "JOIN (%s) rt ON ",
                              "LEFT JOIN (%s) rt ON ",
                              "RIGHT JOIN (%s) rt ON ",
                              "FULL JOIN (%s) rt ON ",
                              ", (%s) rt WHERE ")
                          .formatted(other(depth))
                      + on());
    };
  }

  private String other(int depth) {
    return query(random.nextInt(depth));
  }

  private String on() {
    return one(
        "lt.x = rt.x",
        "lt.x = rt.x",
        "lt.y = rt.x",
        "lt.x <=> rt.x",
        "lt.x = rt.x AND lt.y = rt.y",
        "lt.x = rt.x OR lt.y = rt.y",
        "lt.x = rt.x % 2",
        "lt.x + 1 = rt.x",
        "rt.x = 1",
        "lt.x = lt.y",
        "lt.x = try_cast(rt.s AS int)",
        "lt.s = rt.s",
        "true");
  }

  private String number() {
    return one(
        "x",
        "x",
        "y",
        "y",
        "x + 1",
        "x + y",
        "x % 2",
        "coalesce(x, 1)",
        "int(bigint(x))",
        "try_cast(s AS int)",
        "1");
  }

  private String text() {
    return one("s", "s", "lower(s)", "trim(s)", "string(x)");
  }

  private String one(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
