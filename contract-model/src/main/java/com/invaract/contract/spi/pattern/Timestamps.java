package com.invaract.contract.spi.pattern;

import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the dates and timestamps that jobs put into names. */
final class Timestamps {
  private static final String YEAR = "(?<year>(?:19|20)\\d\\d)";
  private static final String COLON = "(?:[-_:./]|%3a)?";
  private static final String ZONE = "(?:z|(?:[-+]|%2b)[01]\\d(?::|%3a|_)?[0-5]\\d)";
  private static final String TIME =
      "(?:(?:[-_/.t ]|%20)?(?:[01]\\d|2[0-3])(?:"
          + COLON
          + "[0-5]\\d(?:"
          + COLON
          + "[0-5]\\d(?:[._]\\d{1,9}|-?\\d{3}|-?\\d{6})?)?"
          + ZONE
          + "?)?)?";

  private static final List<Pattern> CALENDAR_DATES =
      List.of(
          withTime(YEAR + "(?<mark>[-_/.]?)(?<month>\\d\\d)\\k<mark>(?<day>\\d\\d)"),
          withTime(YEAR + "(?<mark>[-_/])(?<month>\\d\\d?)\\k<mark>(?<day>\\d\\d?+)(?!\\d)"),
          withTime("(?<day>\\d\\d)(?<mark>[-_.])(?<month>\\d\\d)\\k<mark>" + YEAR),
          withTime("(?<month>\\d\\d)(?<mark>[-_])(?<day>\\d\\d)\\k<mark>" + YEAR));

  /** The time since 1970, from 2017 to 2039, in any unit from seconds to nanoseconds. */
  private static final Pattern EPOCH =
      Pattern.compile("(?:1[5-9]|2[01])\\d{8}(?:(?:\\d{3}){1,3}|\\.\\d{1,9})?");

  private static final int SHORTEST = "20261225".length();
  private static final int LONGEST = "2026-12-25%2010%3A30%3A00.123456789%2B01%3A00".length();

  private Timestamps() {}

  /** Where each one that starts at {@code start} ends, in order. None splits a run of digits. */
  static List<Integer> ends(String text, int start) {
    if (!isDigit(text, start) || isDigit(text, start - 1)) {
      return List.of();
    }
    List<Integer> ends = new ArrayList<>();
    for (int end = start + SHORTEST; end <= Math.min(text.length(), start + LONGEST); end++) {
      boolean mayEnd = isDigit(text, end - 1) || Character.toLowerCase(text.charAt(end - 1)) == 'z';
      if (mayEnd && !isDigit(text, end) && isTimestamp(text.substring(start, end))) {
        ends.add(end);
      }
    }
    return ends;
  }

  private static boolean isTimestamp(String text) {
    for (Pattern spelling : CALENDAR_DATES) {
      Matcher date = spelling.matcher(text);
      if (date.matches() && isInCalendar(date)) {
        return true;
      }
    }
    return EPOCH.matcher(text).matches();
  }

  private static boolean isInCalendar(Matcher date) {
    int month = Integer.parseInt(date.group("month"));
    return month >= 1
        && month <= 12
        && YearMonth.of(Integer.parseInt(date.group("year")), month)
            .isValidDay(Integer.parseInt(date.group("day")));
  }

  private static boolean isDigit(String text, int at) {
    return at >= 0 && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private static Pattern withTime(String date) {
    return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
  }
}
