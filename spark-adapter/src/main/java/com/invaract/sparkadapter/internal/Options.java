package com.invaract.sparkadapter.internal;

import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A data source's options, whose keys ignore case. They may hold secrets, so they never print. */
public final class Options {
  public static final Options NONE = new Options();

  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private Options() {}

  public static Options of(Map<?, ?> entries) {
    Options options = new Options();
    entries.forEach(
        (key, value) -> {
          if (value != null) {
            options.values.put(String.valueOf(key), value.toString());
          }
        });
    return options;
  }

  public static Options of(scala.collection.Map<?, ?> entries) {
    return entries.isEmpty() ? NONE : of(Scala.map(entries));
  }

  /** These options, overridden by {@code more}. */
  public Options and(Options more) {
    Options both = of(values);
    both.values.putAll(more.values);
    return both;
  }

  public Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  /** For code that picks out the few entries that are safe to show. */
  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(values);
  }

  public boolean is(String key, String value) {
    return value.equalsIgnoreCase(values.get(key));
  }

  @Override
  public String toString() {
    return values.size() + " options";
  }
}
