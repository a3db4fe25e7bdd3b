package com.invaract.contract.spi;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** How column names compare. Neither way depends on the locale. */
public enum CaseSensitivity {
  EXACT,
  IGNORE_CASE;

  /** Equal for two names exactly when they name the same column. */
  public String key(String name) {
    return this == EXACT ? name : name.toLowerCase(Locale.ROOT);
  }

  public boolean same(String first, String second) {
    return key(first).equals(key(second));
  }

  /** The items by the key of their name, in order. Of two with one name, the first is kept. */
  public <T> Map<String, T> index(List<T> items, Function<T, String> name) {
    Map<String, T> index = new LinkedHashMap<>(items.size() * 2);
    for (T item : items) {
      index.putIfAbsent(key(name.apply(item)), item);
    }
    return index;
  }
}
