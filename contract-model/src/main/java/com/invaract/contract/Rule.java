package com.invaract.contract;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A rule on how the job transforms or changes data.
 *
 * @param parameters the rule's other keys: strings, and lists and maps of them. For a built-in
 *     rule, a list is always a list and a flag is {@code "true"} or {@code "false"}
 * @param outputs names of the outputs that it applies to; empty means all
 */
public record Rule(
    String type, Map<String, Object> parameters, List<String> outputs, Position position) {
  public Rule {
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    outputs = List.copyOf(outputs);
  }

  /** The values under {@code key}; none when it is absent. */
  public List<String> strings(String key) {
    Object value = parameters.get(key);
    if (value instanceof List<?> list) {
      return list.stream().map(String::valueOf).toList();
    }
    return value == null ? List.of() : List.of(value.toString());
  }

  public boolean flag(String key) {
    return "true".equals(parameters.get(key));
  }
}
