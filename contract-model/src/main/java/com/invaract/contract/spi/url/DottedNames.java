package com.invaract.contract.spi.url;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a table's name, such as {@code sales."Order Lines"}. */
public final class DottedNames {
  private DottedNames() {}

  /** The parts of a dotted name, unquoted and in lower case. */
  public static List<String> parts(String name) {
    List<String> parts = new ArrayList<>();
    StringBuilder part = new StringBuilder();
    char closing = 0;
    for (char c : name.toLowerCase(Locale.ROOT).toCharArray()) {
      if (closing != 0) {
        if (c == closing) {
          closing = 0;
        } else {
          part.append(c);
        }
      } else if (c == '`' || c == '"' || c == '[') {
        closing = c == '[' ? ']' : c;
      } else if (c == '.') {
        parts.add(part.toString());
        part.setLength(0);
      } else {
        part.append(c);
      }
    }
    parts.add(part.toString());
    return List.copyOf(parts);
  }
}
