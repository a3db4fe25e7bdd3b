package com.invaract.contract.spi.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the UUIDs and long runs of hex digits that jobs put into names. */
final class RandomIds {
  private static final int SHORTEST_RUN = 12;
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(?:[-_]\\p{XDigit}{4}){3}[-_]\\p{XDigit}{12}");
  private static final Pattern RUN = Pattern.compile("\\p{XDigit}{" + SHORTEST_RUN + ",}+");

  /** An account's number, a timestamp, or one after a word such as {@code feed}. */
  private static final Pattern NUMBER = Pattern.compile("[a-fA-F]{0,7}[0-9]{8,20}");

  private RandomIds() {}

  /** Where each one that starts at {@code start} ends. */
  static List<Integer> ends(String text, int start) {
    List<Integer> ends = new ArrayList<>();
    for (int end = start + SHORTEST_RUN, last = end(RUN, text, start); end <= last; end++) {
      ends.add(end);
    }
    int uuidEnd = end(UUID, text, start);
    if (uuidEnd > start) {
      ends.add(uuidEnd);
    }
    return ends;
  }

  /** The end of one that is clearly random and starts at {@code start}; else {@code start}. */
  static int endOfRandom(String text, int start) {
    int uuidEnd = end(UUID, text, start);
    if (uuidEnd > start || (start > 0 && Character.digit(text.charAt(start - 1), 16) >= 0)) {
      return uuidEnd;
    }
    int end = end(RUN, text, start);
    return NUMBER.matcher(text).region(start, end).matches() ? start : end;
  }

  private static int end(Pattern id, String text, int start) {
    Matcher found = id.matcher(text).region(start, text.length());
    return found.lookingAt() ? found.end() : start;
  }
}
