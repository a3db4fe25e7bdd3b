package com.invaract.contract.spi;

import com.invaract.contract.spi.url.SafeUrls;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Puts a user's text into a message: short, on one line, and without credentials. */
public final class Quoted {
  private static final int LONGEST_VALUE = 100;
  private static final int LONGEST_TEXT = 1_000;
  private static final Pattern SECRET_PROPERTY =
      Pattern.compile("(?is)((?:password|passwd|pwd|secret|token|key|sig|signature)\\s*=).*");

  private Quoted() {}

  /** A name or value, in quotes. */
  public static String of(String value) {
    return "'" + shorten(bare(value), LONGEST_VALUE) + "'";
  }

  /** A file's name or another program's message, without quotes. */
  public static String bare(String text) {
    String safe =
        SafeUrls.inText(SECRET_PROPERTY.matcher(shorten(text, LONGEST_TEXT)).replaceFirst("$1***"));
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < safe.length(); i++) {
      char c = safe.charAt(i);
      line.append(isInvisible(c) ? escape(c) : String.valueOf(c));
    }
    return line.toString();
  }

  /** Whether a reader would not see {@code c}, or would take it for a plain space or line end. */
  public static boolean isInvisible(char c) {
    return Character.isISOControl(c)
        || Character.getType(c) == Character.FORMAT
        || (c != ' ' && Character.isSpaceChar(c));
  }

  /** As YAML, JSON and Java spell {@code c} inside double quotes. */
  private static String escape(char c) {
    return switch (c) {
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default -> "\\u" + HexFormat.of().toHexDigits(c);
    };
  }

  private static String shorten(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + "...";
  }
}
