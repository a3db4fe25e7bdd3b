package com.invaract.contract;

import java.io.Serializable;
import java.util.Map;

/**
 * Where something was written.
 *
 * @param file the file as the user named it
 * @param line counted from 1; 0 when the file as a whole is meant
 * @param keys where each key of the mapping that starts here was written
 */
public record Position(String file, int line, Map<String, Position> keys) implements Serializable {
  /** For what was built in code. */
  public static final Position NONE = new Position("", 0);

  public Position {
    keys = Map.copyOf(keys);
  }

  public Position(String file, int line) {
    this(file, line, Map.of());
  }

  /** Where {@code key} was written, or this position when it was left out. */
  public Position of(String key) {
    return keys.getOrDefault(key, this);
  }

  public boolean isKnown() {
    return !file.isEmpty();
  }

  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
