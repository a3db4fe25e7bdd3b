package com.invaract.verification.notification.spi;

import static java.util.stream.Collectors.joining;

import com.invaract.contract.spi.NearestWord;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A sink's properties, read so that each fault names its key. */
public final class SinkSettings {
  private final Map<String, String> values;

  public SinkSettings(Map<String, String> values) {
    this.values = new TreeMap<>(values);
  }

  /** Returns the state that {@code configure} sets, and throws if that has not been called. */
  public static <T> T configured(@Nullable T state) {
    if (state == null) {
      throw new IllegalStateException("the sink was used before configure() was called");
    }
    return state;
  }

  /** What {@link FailureMessages} must keep out of the log. */
  public List<String> secrets() {
    return FailureMessages.secretsOf(values);
  }

  public boolean has(String key) {
    return values.containsKey(key);
  }

  /** Empty also when the value is blank. */
  public Optional<String> optional(String key) {
    return Optional.ofNullable(values.get(key))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }

  public String required(String key) {
    String value = optional(key).orElseThrow(() -> new BadSettingException(key, "is required"));
    // A quoted path would be a valid one, and events would go where nobody looks.
    if (value.startsWith("\"") || value.startsWith("'")) {
      throw new BadSettingException(
          key, "is in quotes, which a properties file keeps as part of the value; remove them");
    }
    return value;
  }

  /** The items of a comma list, of which there is at least one. */
  public List<String> list(String key) {
    List<String> items =
        Arrays.stream(required(key).split(",", -1))
            .map(String::strip)
            .filter(item -> !item.isEmpty())
            .toList();
    if (items.isEmpty()) {
      throw new BadSettingException(key, "lists nothing");
    }
    return items;
  }

  public int integer(String key, int least, int fallback) {
    return number(key, "a whole number", Integer::valueOf, least, fallback);
  }

  public double decimal(String key, int least, double fallback) {
    return number(key, "a number", text -> new BigDecimal(text).doubleValue(), least, fallback);
  }

  /** The entries whose keys start with {@code prefix}, without it. */
  public Map<String, String> under(String prefix) {
    Map<String, String> found = new TreeMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(prefix)) {
            found.put(key.substring(prefix.length()), value);
          }
        });
    return found;
  }

  /** The entries that are not {@code known}. A known key that ends in a dot is a prefix. */
  public Map<String, String> others(List<String> known) {
    Map<String, String> others = new TreeMap<>(values);
    others
        .keySet()
        .removeIf(
            key ->
                known.stream()
                    .anyMatch(
                        k ->
                            k.endsWith(".") ? key.startsWith(k) && !key.equals(k) : key.equals(k)));
    return others;
  }

  /** Refuses any key that is not {@code known}. */
  public void refuseOthers(List<String> known) {
    Optional<String> unknown = others(known).keySet().stream().findFirst();
    if (unknown.isEmpty()) {
      return;
    }
    refuseNear(unknown.get(), known, NearestWord::to);
    String keys =
        known.stream().map(key -> key.endsWith(".") ? key + "*" : key).collect(joining(", "));
    throw new BadSettingException(
        unknown.get(),
        "is not a known key; "
            + (known.isEmpty() ? "this sink takes none" : "the known ones are " + keys));
  }

  /**
   * Where other keys are allowed, refuses one that is within two typing errors of a {@code known}
   * one.
   */
  public void refuseNearMisses(List<String> known) {
    for (String key : others(known).keySet()) {
      refuseNear(key, known, (word, words) -> NearestWord.within(2, word, words));
    }
  }

  private static void refuseNear(
      String key, List<String> known, BiFunction<String, List<String>, Optional<String>> nearest) {
    Optional<String> meant =
        nearest.apply(key, known.stream().filter(k -> !k.endsWith(".")).toList());
    for (String prefix : known) {
      if (meant.isEmpty() && prefix.endsWith(".")) {
        // Only the key's start is compared: "headers.X-Key" is near "header.X-Key".
        int parts = prefix.split("\\.", -1).length;
        String[] split = key.split("\\.", parts);
        String rest = split.length == parts ? split[parts - 1] : "";
        if (!rest.isEmpty()) {
          meant =
              nearest
                  .apply(key.substring(0, key.length() - rest.length()), List.of(prefix))
                  .map(found -> found + rest);
        }
      }
    }
    if (meant.isPresent()) {
      throw new BadSettingException(key, "is not a known key", meant.get());
    }
  }

  private <T extends Number> T number(
      String key, String kind, Function<String, T> parser, int least, T fallback) {
    Optional<String> text = optional(key);
    if (text.isEmpty()) {
      return fallback;
    }
    String problem = "must be " + kind + " of at least " + least + ", not '" + text.get() + "'";
    T value;
    try {
      value = parser.apply(text.get());
    } catch (NumberFormatException e) {
      throw new BadSettingException(key, problem);
    }
    if (value.doubleValue() < least) {
      throw new BadSettingException(key, problem);
    }
    return value;
  }
}
