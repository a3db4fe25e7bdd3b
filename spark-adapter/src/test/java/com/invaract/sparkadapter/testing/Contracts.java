package com.invaract.sparkadapter.testing;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Short ways to write a test's contract. In a list of columns, {@code a long} must exist and may be
 * null, {@code a long!} is never null, {@code a long?} is optional, and {@code a long {key: value}}
 * has more keys.
 */
public final class Contracts {
  public static final String ORDERS = "id long, customer_id long, amount double, country string";
  public static final Map<String, String> FIXTURES =
      Map.of(
          "orders",
          ORDERS,
          "customers",
          "customer_id long, name string, email string",
          "visits",
          "id long, dt date");

  private static final Pattern COLUMN =
      Pattern.compile("(\\S+) (\\S+?)([!?]?)(?: \\{(.*?)})?(?:, (?=\\S+ \\S)|$)");

  private Contracts() {}

  /** From the lines that {@link #in} and {@link #out} give, and any top-level lines. */
  public static String of(String... parts) {
    StringBuilder yaml = new StringBuilder("id: test\nversion: 1.0.0\n");
    for (String side : List.of("inputs", "outputs")) {
      List<String> datasets =
          Stream.of(parts)
              .filter(part -> part.startsWith(side))
              .map(part -> part.substring(side.length()))
              .toList();
      yaml.append(datasets.isEmpty() ? "" : side + ":\n" + String.join("", datasets));
    }
    Stream.of(parts)
        .filter(part -> !part.matches("(?s)(in|out)puts.*"))
        .forEach(part -> yaml.append(part).append('\n'));
    return yaml.toString();
  }

  /** One of the fixtures, with more keys such as {@code "type: SOURCE"}. */
  public static String in(String fixture, String... keys) {
    return input(fixture, "$IN/" + fixture, FIXTURES.get(fixture), keys);
  }

  public static String input(String name, String location, String columns, String... keys) {
    return dataset("inputs", name, location, columns, keys);
  }

  /** The output {@code result} at {@code $OUT}. */
  public static String out(String columns, String... keys) {
    return output("result", "$OUT", columns, keys);
  }

  public static String output(String name, String location, String columns, String... keys) {
    return dataset("outputs", name, location, columns, keys);
  }

  private static String dataset(
      String side, String name, String location, String columns, String... keys) {
    StringBuilder yaml =
        new StringBuilder(side + "  - name: " + name + "\n    location: '" + location + "'\n");
    Stream.of(keys).forEach(key -> yaml.append("    ").append(key).append('\n'));
    yaml.append("    schema:\n      fields:\n");
    Matcher column = COLUMN.matcher(columns);
    while (column.find()) {
      String flags =
          switch (column.group(3)) {
            case "!" -> "required: true, nullable: false";
            case "?" -> "required: false";
            default -> "required: true, nullable: true";
          };
      yaml.append(
          "        - {name: '%s', type: '%s', %s%s}\n"
              .formatted(
                  column.group(1),
                  column.group(2),
                  flags,
                  column.group(4) == null ? "" : ", " + column.group(4)));
    }
    return yaml.toString();
  }
}
