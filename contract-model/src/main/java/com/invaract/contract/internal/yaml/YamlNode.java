package com.invaract.contract.internal.yaml;

import com.invaract.contract.Position;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A YAML value. An alias is the same object as its anchored node. */
public sealed interface YamlNode {
  Position position();

  /** Strings, and lists and maps of them. */
  Object toPlain();

  /** Whether this is YAML's null. */
  default boolean isNull() {
    return false;
  }

  /**
   * Text, as typed.
   *
   * @param plain whether it was written without quotes or a tag
   */
  record Scalar(String text, boolean plain, Position position) implements YamlNode {
    private static final Set<String> NULLS = Set.of("", "~", "null", "Null", "NULL");

    @Override
    public boolean isNull() {
      return plain && NULLS.contains(text);
    }

    @Override
    public Object toPlain() {
      return text;
    }
  }

  /** A list. */
  record Sequence(List<YamlNode> items, Position position) implements YamlNode {
    @Override
    public Object toPlain() {
      return items.stream().map(YamlNode::toPlain).toList();
    }
  }

  /**
   * Keys and values, with {@code <<} merged in. Its position knows the line of each key.
   *
   * @param anchoring the keys under which an anchor is defined
   */
  record Mapping(Map<String, YamlNode> entries, Set<String> anchoring, Position position)
      implements YamlNode {
    @Override
    public Map<String, Object> toPlain() {
      Map<String, Object> plain = new LinkedHashMap<>();
      entries.forEach((key, value) -> plain.put(key, value.toPlain()));
      return Collections.unmodifiableMap(plain);
    }
  }
}
