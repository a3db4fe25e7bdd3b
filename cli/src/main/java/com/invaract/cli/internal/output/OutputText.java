package com.invaract.cli.internal.output;

import java.util.Locale;

/** Formats numbers, and shortens and escapes text for output. */
public final class OutputText {
  private OutputText() {}

  /** Such as {@code 1 job} or {@code 1,200 jobs}. */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** At most {@code limit} characters, with the end cut off. */
  public static String cut(String text, int limit) {
    return text.length() <= limit || text.codePointCount(0, text.length()) <= limit
        ? text
        : text.substring(0, text.offsetByCodePoints(0, limit - 1)) + "…";
  }

  /**
   * Spells out the characters that would break a line, drive a terminal, turn the direction of
   * writing or make XML ill-formed.
   */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder(text.length());
    for (int c : text.codePoints().toArray()) {
      if (isHidden(c)) {
        shown.append(c == '\n' ? "\\n" : String.format(Locale.ROOT, "\\u%04x", c));
      } else {
        shown.appendCodePoint(c);
      }
    }
    return shown.toString();
  }

  /** Text for an element or a quoted attribute of XML or HTML. */
  public static String markup(String text) {
    return visible(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  private static boolean isHidden(int c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.SURROGATE
        || (c >= 0x2028 && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069)
        || c == 0xfffe
        || c == 0xffff;
  }
}
