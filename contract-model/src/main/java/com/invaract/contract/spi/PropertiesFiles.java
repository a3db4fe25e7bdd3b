package com.invaract.contract.spi;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Reads {@link Properties} syntax, and strips the blanks at the end of each value. */
public final class PropertiesFiles {
  private PropertiesFiles() {}

  /** The entries, sorted by key. */
  public static Map<String, String> parse(String text) {
    return parse(text, "");
  }

  /**
   * The entries, sorted by key.
   *
   * @throws com.invaract.contract.InvalidFileException naming {@code fileName}, when an escape is
   *     malformed
   */
  public static Map<String, String> parse(String text, String fileName) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(TextFiles.checked(text, fileName)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (IllegalArgumentException e) {
      throw TextFiles.fault(
          fileName, 0, "a \\u escape lacks its four hex digits; write a backslash as \\\\");
    }
    Map<String, String> entries = new TreeMap<>();
    properties.forEach(
        (key, value) -> entries.put(key.toString(), value.toString().stripTrailing()));
    return Collections.unmodifiableMap(entries);
  }
}
