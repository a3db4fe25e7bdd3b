package com.invaract.contract.spi.pattern;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Spells each wildcard as one of Unicode's noncharacters, so that a pattern is read by the char.
 */
final class Wildcards {
  static final char STAR = '\uFDD0';
  static final char DIRECTORIES = '\uFDD1';
  static final char DATE = '\uFDD2';
  static final char ID = '\uFDD3';

  static final String DATE_TEXT = "{date}";
  static final String ID_TEXT = "{id}";

  /** With a dollar sign before it, a name in braces is a variable. */
  private static final Pattern TYPED = Pattern.compile("\\*++|(?<!\\$)\\{(?:date|id)}");

  private Wildcards() {}

  static boolean areIn(String text) {
    return (text.indexOf('*') >= 0 || text.indexOf('{') >= 0) && TYPED.matcher(text).find();
  }

  /** Each segment follows a slash, but for {@code **}, which may stand for no segment. */
  static String encode(List<String> segments) {
    StringBuilder text = new StringBuilder();
    for (String segment : segments) {
      if (segment.equals(LocationPatterns.ALL_BELOW)) {
        text.append(DIRECTORIES);
      } else {
        text.append('/')
            .append(TYPED.matcher(segment).replaceAll(found -> String.valueOf(of(found.group()))));
      }
    }
    return text.toString();
  }

  private static char of(String typed) {
    return switch (typed) {
      case DATE_TEXT -> DATE;
      case ID_TEXT -> ID;
      default -> STAR;
    };
  }
}
