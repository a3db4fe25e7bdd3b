package com.invaract.contract.spi.pattern;

import static java.util.stream.Collectors.joining;

import com.invaract.contract.spi.NormalForms;
import com.invaract.contract.spi.url.DottedNames;
import com.invaract.contract.spi.url.JdbcUrl;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes and compares locations that hold {@code *}, {@code **}, {@code {date}} or {@code {id}}. */
public final class LocationPatterns {
  /** As a segment: any number of directories. */
  public static final String ALL_BELOW = "**";

  private static final Pattern SERVER = Pattern.compile("[\\w+.-]++://[^/]*+");
  private static final Pattern ANCHORED = Pattern.compile("/|\\$\\{|[\\w+.-]++:");

  /** A part of a date in a directory of its own, as in {@code year=2026/month=12/day=25/orders}. */
  private static final Pattern DATE_PART =
      Pattern.compile(
          "(?i)/(year|quarter|month|week|day|hour|minute|yyyy|mm|dd|hh|hr)=\\d{1,6}(?=/|$)");

  /** A date or an id tells as much about a name as this many letters. */
  private static final int WEIGHT_OF_DATE_OR_ID = 7;

  private LocationPatterns() {}

  public static boolean isPattern(String location) {
    return Wildcards.areIn(location);
  }

  /**
   * The location with {@code {date}} and {@code {id}} in place of its dates and random ids, and
   * {@code *} in place of the number in a directory such as {@code month=12}. The result matches
   * the location. A server's or a bucket's name stays as it is.
   */
  public static String generalize(String location) {
    if (JdbcUrl.isJdbc(location)) {
      int table = location.lastIndexOf('/') + 1;
      table = Math.max(table, location.lastIndexOf('.') + 1);
      return location.substring(0, table) + withWildcards(location.substring(table));
    }
    if (isTableName(location)) {
      return Stream.of(location.split("\\.", -1))
          .map(LocationPatterns::withWildcards)
          .collect(joining("."));
    }
    Matcher server = SERVER.matcher(location);
    int path = server.lookingAt() ? server.end() : 0;
    return location.substring(0, path)
        + DATE_PART.matcher(withWildcards(location.substring(path))).replaceAll("/$1=*");
  }

  /**
   * Whether {@code pattern} matches all that {@code other} does. Either may be a plain location. In
   * a path, {@code *} doesn't cover {@code {date}}, which may span directories.
   */
  public static boolean covers(String pattern, String other) {
    String wide = NormalForms.location(pattern.strip());
    String narrow = NormalForms.location(other.strip());
    if (isTableName(wide) != isTableName(narrow)) {
      return false;
    }
    List<String> segments = segments(wide);
    if (!ANCHORED.matcher(wide).lookingAt()) {
      segments.add(0, ALL_BELOW);
    }
    PatternTrie<String> trie = new PatternTrie<>();
    trie.add(segments, pattern);
    String text = Wildcards.encode(segments(narrow));
    boolean isOneName = isTableName(narrow) || JdbcUrl.isJdbc(narrow);
    return !trie.matchText(
            isOneName ? text.replace(String.valueOf(Wildcards.DATE), Wildcards.DATE_TEXT) : text)
        .isEmpty();
  }

  /** How much of a name these segments of a pattern fix. The more, the more specific it is. */
  public static int weight(List<String> pattern) {
    return Wildcards.encode(pattern)
        .chars()
        .map(
            symbol ->
                switch (symbol) {
                  case Wildcards.STAR, Wildcards.DIRECTORIES -> 0;
                  case Wildcards.DATE, Wildcards.ID -> WEIGHT_OF_DATE_OR_ID;
                  default -> 1;
                })
        .sum();
  }

  private static boolean isTableName(String location) {
    return location.indexOf('/') < 0 && !NormalForms.FILE_ENDING.matcher(location).find();
  }

  private static List<String> segments(String location) {
    return new ArrayList<>(
        isTableName(location) ? DottedNames.parts(location) : List.of(location.split("/")));
  }

  private static String withWildcards(String text) {
    StringBuilder pattern = new StringBuilder();
    for (int at = 0; at < text.length(); ) {
      int idEnd = RandomIds.endOfRandom(text, at);
      List<Integer> dateEnds = Timestamps.ends(text, at);
      int end = idEnd > at || dateEnds.isEmpty() ? idEnd : dateEnds.get(dateEnds.size() - 1);
      // After a dollar sign, a wildcard would read as a variable.
      if (end == at || text.startsWith("$", at - 1)) {
        pattern.append(text.charAt(at++));
      } else {
        pattern.append(idEnd > at ? Wildcards.ID_TEXT : Wildcards.DATE_TEXT);
        at = end;
      }
    }
    return pattern.toString();
  }
}
