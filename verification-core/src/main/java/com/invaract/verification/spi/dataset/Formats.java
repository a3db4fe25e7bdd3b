package com.invaract.verification.spi.dataset;

import java.util.Locale;
import java.util.Map;

/** One name for each storage format. */
public final class Formats {
  private static final Map<String, String> ALIASES =
      Map.of("textfile", "text", "jsonl", "json", "ndjson", "json", "deltalake", "delta");

  private Formats() {}

  public static String canonical(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    return ALIASES.getOrDefault(lower, lower);
  }
}
