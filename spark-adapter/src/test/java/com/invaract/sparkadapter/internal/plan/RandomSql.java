package com.invaract.sparkadapter.internal.plan;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random SQL expressions over a table of extreme values. */
final class RandomSql {
  /** Each column's name, type and values. */
  enum Kind {
    Y("tinyint", "0 1 -1 127 -128"),
    I("int", "0 1 -1 2 7 100 2147483647 -2147483648"),
    L("bigint", "0 1 -1 3 100 9007199254740993 9223372036854775807 -9223372036854775808"),
    F("float", "0 -0.0 0.1 -2.5 NaN Infinity -Infinity 3.4028235E38 1.4E-45"),
    X(
        "double",
        "0 -0.0 0.1 1 -2.5 100 NaN Infinity -Infinity 1.7976931348623157E308 -1E19 4.9E-324"),
    M("decimal(10,2)", "0 0.01 -0.5 2.5 100 99999999.99 -99999999.99"),
    W("decimal(38,10)", "0 0.0000000001 -1.5 9999999999999999999999999999.9999999999"),
    S("string", " a ab AB 7 -1 NaN 2020-01-01 straße İ \uD83D\uDE00\uD83D\uDE00"),
    B("boolean", "true false"),
    D("date", "1970-01-01 2020-02-29 0001-01-01 9999-12-31"),
    T("timestamp", "1970-01-01 2020-02-29T23:59:59.999999 0001-01-01 9999-12-31");

    final String type;
    private final String values;

    Kind(String type, String values) {
      this.type = type;
      this.values = values;
    }

    List<String> extremes() {
      return List.of(values.split(" ", -1));
    }

    boolean isNumber() {
      return compareTo(W) <= 0;
    }
  }

  /**
   * In a form, @ is an expression of the wanted kind, # one of any number, and $K one of kind K.
   */
  private static final List<String> ANY_KIND =
      forms(
          "coalesce(@, @); if($B, @, @); CASE WHEN $B THEN @ WHEN $B THEN @ END; nullif(@, @); nvl2($S, @, @)",
          "greatest(@, @); least(@, @, @); CASE WHEN $B THEN @ ELSE @ END; array(@, @)[$I]",
          "named_struct('a', @, 'b', $I).a; CAST($S AS %); try_cast($S AS %); transform(array(@), v -> v)[0]");

  private static final List<String> NUMBERS =
      forms(
          "(@ + @); (@ - @); (@ * @); (@ + #); (# * @); (@ / #); (# / @); (@ %% @); pmod(@, @); ($L div $I)",
          "(- @); abs(@); round(@, 1); round(@); round(@, -1); floor(@); ceil(@); #; #; try_cast(# AS %)",
          "try_add(@, @); try_divide(@, @); try_multiply(@, @); length($S); $B; month($D); hour($T)",
          "sqrt(@); sign(@); ln(@); datediff($D, $D); $T");

  private static final Map<Kind, List<String>> OTHERS =
      Map.of(
          Kind.S,
          forms(
              "upper(@); lower(@); trim(@); concat(@, @); substr(@, $Y, $Y); substr(@, 1, 2); left(@, $Y)",
              "right(@, $Y); lpad(@, $Y, @); rpad(@, 3); md5(@); sha2(@, 256); sha2(@, $I); #; $B; $D",
              "concat_ws(@, @); replace(@, @); reverse(@)"),
          Kind.B,
          forms(
              "(# < #); (# <= #); (# = #); (# <=> #); (# IN (#, #)); (# BETWEEN # AND #); isnan($X); #",
              "(@ AND @); (@ OR @); (NOT @); (@ = @); (@ <=> true); (# IS NULL); ($S IS NOT NULL); ($S = $S)",
              "($S < $S); ($S RLIKE '^a'); ($S LIKE 'a_'); ($S IN ('a', 'ab', $S)); ($D > $D); ($T <= $T)"),
          Kind.D,
          forms("date_add(@, $Y); $T; to_date($S); last_day(@); trunc(@, $S)"),
          Kind.T,
          forms("$D; $I; $X; (@ + INTERVAL 1 DAY)"));

  private static final Pattern HOLE = Pattern.compile("[@#]|\\$[A-Z]|%%?");

  private final Random random;

  RandomSql(Random random) {
    this.random = random;
  }

  private static List<String> forms(String... lines) {
    return List.of(String.join("; ", lines).split("; "));
  }

  <E> E pick(List<E> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  Kind kind() {
    return pick(List.of(Kind.values()));
  }

  Kind number() {
    return pick(List.copyOf(EnumSet.range(Kind.Y, Kind.W)));
  }

  String literal(Kind kind) {
    return random.nextInt(7) == 0
        ? "CAST(NULL AS " + kind.type + ")"
        : "CAST('" + pick(kind.extremes()) + "' AS " + kind.type + ")";
  }

  /** A query of that many rows, with one column of each kind. */
  String table(int rows) {
    return IntStream.range(0, rows)
        .mapToObj(
            row -> Stream.of(Kind.values()).map(this::literal).collect(joining(", ", "(", ")")))
        .collect(joining(", ", "SELECT * FROM VALUES ", " AS extremes(" + columns() + ")"));
  }

  static String columns() {
    return Stream.of(Kind.values()).map(Kind::name).collect(joining(", "));
  }

  /** A condition of the sort that narrows columns, so that there is something to prove. */
  String filter() {
    Kind kind = random.nextBoolean() ? number() : kind();
    String operand = random.nextInt(4) == 0 ? expression(kind, 1) : kind.name();
    String other =
        random.nextInt(3) == 0 && kind.isNumber() ? literal(number()) : expression(kind, 0);
    return switch (random.nextInt(9)) {
      case 0 -> expression(Kind.B, 2);
      case 1 -> "(" + filter() + " OR " + filter() + ")";
      case 2 -> "(NOT " + filter() + ")";
      case 3 -> operand + " IS NOT NULL";
      case 4 -> operand + pick(List.of(" IN (", " NOT IN (")) + literal(kind) + ", " + other + ")";
      case 5 ->
          kind.isNumber() ? operand + " BETWEEN " + pick(List.of(-3, 0, 1)) + " AND 100" : "B";
      default ->
          operand + pick(List.of(" < ", " <= ", " > ", " >= ", " <> ", " = ", " <=> ")) + other;
    };
  }

  String expression(Kind kind, int depth) {
    if (depth == 0) {
      return random.nextInt(5) < 2 ? literal(kind) : kind.name();
    }
    String form = pick(random.nextInt(3) == 0 ? ANY_KIND : OTHERS.getOrDefault(kind, NUMBERS));
    String filled = HOLE.matcher(form).replaceAll(hole -> fill(hole.group(), kind, depth));
    return "CAST(" + filled + " AS " + kind.type + ")";
  }

  private String fill(String hole, Kind kind, int depth) {
    return switch (hole) {
      case "%%" -> "%";
      case "%" -> kind.type;
      case "@" -> expression(kind, random.nextInt(depth));
      case "#" -> expression(number(), random.nextInt(depth));
      case "$B" -> random.nextBoolean() ? "(" + filter() + ")" : expression(Kind.B, depth - 1);
      default -> expression(Kind.valueOf(hole.substring(1)), random.nextInt(depth));
    };
  }
}
