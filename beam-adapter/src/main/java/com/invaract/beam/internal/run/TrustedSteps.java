package com.invaract.beam.internal.run;

import java.util.List;

/** The steps that the user vouches for, by names in which {@code *} stands for any text. */
public record TrustedSteps(List<String> patterns) {
  /** A step is trusted under its own full name, or that of a composite that contains it. */
  boolean contains(String step) {
    for (String pattern : patterns) {
      if (matches(pattern, step) || matches(pattern + "/*", step)) {
        return true;
      }
    }
    return false;
  }

  private static boolean matches(String pattern, String name) {
    String[] parts = pattern.split("\\*", -1);
    if (parts.length == 1 || !name.startsWith(parts[0])) {
      return name.equals(pattern);
    }
    int end = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int start = name.indexOf(parts[i], end);
      if (start < 0) {
        return false;
      }
      end = start + parts[i].length();
    }
    return name.substring(end).endsWith(parts[parts.length - 1]);
  }
}
