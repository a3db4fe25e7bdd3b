package com.invaract.contract.internal.yaml;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Position;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlNode.Mapping;
import com.invaract.contract.internal.yaml.YamlNode.Scalar;
import com.invaract.contract.internal.yaml.YamlNode.Sequence;
import com.invaract.contract.spi.Booleans;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A mapping, read by key. A value of the wrong form is reported and then reads as absent, so that
 * reading goes on and finds the other faults.
 */
public record YamlSection(Mapping node, ProblemCollector faults) {
  public Position position() {
    return node.position();
  }

  public Position at(String key) {
    return position().of(key);
  }

  public Set<String> keys() {
    return node.entries().keySet();
  }

  /** The value, unless it is absent or null. */
  public @Nullable YamlNode get(String key) {
    YamlNode value = node.entries().get(key);
    return value == null || value.isNull() ? null : value;
  }

  public boolean has(String key) {
    return get(key) != null;
  }

  /** Reports an error at the line of this key. */
  public void error(String key, String message) {
    faults.error(at(key), message);
  }

  /** Reports each key that is not known, except those that start with {@code x-}. */
  public void allowOnly(String what, List<String> known) {
    for (String key : keys()) {
      if (!known.contains(key) && !isFree(key)) {
        faults.error(at(key), unknownKey(key, what, known));
      }
    }
  }

  public static boolean isFree(String key) {
    return key.startsWith("x-");
  }

  public static String unknownKey(String key, String what, List<String> known) {
    return "unknown key " + Quoted.of(key) + " in " + what + "; " + NearestWord.advice(key, known);
  }

  /** Reports that {@code what} lacks this key, if it does. */
  public void require(String key, String what) {
    if (!has(key)) {
      faults.error(at(key), what + " has no '" + key + "'");
    }
  }

  public @Nullable String text(String key) {
    return has(key) ? literal(key) : null;
  }

  public String text(String key, String otherwise) {
    return requireNonNullElse(text(key), otherwise);
  }

  /** Like {@link #text(String)}, but reads an unquoted {@code null} or {@code ~} as text. */
  public @Nullable String literal(String key) {
    YamlNode value = node.entries().get(key);
    if (value instanceof Scalar scalar) {
      return scalar.plain() && scalar.text().isEmpty() ? null : scalar.text();
    }
    if (value != null) {
      wrong(key, "a single value");
    }
    return null;
  }

  public boolean flag(String key, boolean otherwise) {
    return requireNonNullElse(parsed(key, Booleans::parse, "true or false"), otherwise);
  }

  public @Nullable Integer integer(String key) {
    return parsed(key, YamlSection::wholeNumber, "a whole number");
  }

  /** The constant whose {@code toString} was typed, in any case. */
  public <E> @Nullable E choice(String key, List<E> choices) {
    String text = text(key);
    if (text == null) {
      return null;
    }
    for (E choice : choices) {
      if (choice.toString().equalsIgnoreCase(text.strip())) {
        return choice;
      }
    }
    List<String> names = choices.stream().map(Object::toString).toList();
    faults.unreadable(
        at(key), "unknown " + key + " " + Quoted.of(text) + "; " + NearestWord.advice(text, names));
    return null;
  }

  public <T> @Nullable T parsed(String key, Function<String, Optional<T>> parser, String expected) {
    String text = text(key);
    if (text == null) {
      return null;
    }
    Optional<T> value = parser.apply(text);
    if (value.isEmpty()) {
      wrong(key, expected + ", not " + Quoted.of(text));
    }
    return value.orElse(null);
  }

  /** A list of values; one value alone is a list of one. */
  public List<String> texts(String key) {
    List<String> texts = new ArrayList<>();
    for (YamlNode item : items(key)) {
      if (item instanceof Scalar scalar && !(scalar.plain() && scalar.text().isEmpty())) {
        texts.add(scalar.text());
      } else {
        wrong(key, "a list of single values");
      }
    }
    return List.copyOf(texts);
  }

  public Optional<YamlSection> section(String key) {
    YamlNode value = get(key);
    if (value instanceof Mapping mapping) {
      return Optional.of(new YamlSection(mapping, faults));
    }
    if (value != null) {
      wrong(key, "a mapping of keys to values");
    }
    return Optional.empty();
  }

  /** A list of mappings. */
  public List<YamlSection> sections(String key) {
    if (has(key) && !(get(key) instanceof Sequence)) {
      wrong(key, "a list, with '- ' before each entry");
      return List.of();
    }
    List<YamlSection> sections = new ArrayList<>();
    for (YamlNode item : items(key)) {
      if (item instanceof Mapping mapping) {
        sections.add(new YamlSection(mapping, faults));
      } else {
        faults.error(
            item.position(), "each entry of '" + key + "' must be a mapping of keys to values");
      }
    }
    return sections;
  }

  /** A mapping of names to single values. */
  public Map<String, String> textsByKey(String key) {
    Map<String, String> texts = new LinkedHashMap<>();
    section(key).ifPresent(map -> map.keys().forEach(name -> texts.put(name, map.text(name, ""))));
    return texts;
  }

  private List<YamlNode> items(String key) {
    YamlNode value = get(key);
    if (value instanceof Sequence sequence) {
      return sequence.items();
    }
    return value == null ? List.of() : List.of(value);
  }

  private void wrong(String key, String expected) {
    faults.unreadable(at(key), Quoted.of(key) + " must be " + expected);
  }

  private static Optional<Integer> wholeNumber(String text) {
    return Optional.of(text.strip())
        .filter(digits -> digits.matches("[-+]?[0-9]{1,10}"))
        .map(Long::valueOf)
        .filter(number -> number == number.intValue())
        .map(Long::intValue);
  }
}
