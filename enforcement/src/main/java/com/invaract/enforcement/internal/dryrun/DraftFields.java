package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.spi.CaseSensitivity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields of drafts. */
final class DraftFields {
  private DraftFields() {}

  static Field of(String name, DataType type, boolean required, boolean nullable, boolean isKey) {
    return new Field(
        name,
        type,
        required,
        nullable,
        null,
        List.of(),
        isKey,
        null,
        List.of(),
        List.of(),
        Position.NONE);
  }

  /** Merges the fields of two reads of one location, so that both reads pass. */
  static List<Field> either(
      String location,
      List<Field> first,
      List<Field> second,
      CaseSensitivity names,
      Set<String> notes) {
    Map<String, Field> left = names.index(first, Field::name);
    Map<String, Field> right = names.index(second, Field::name);
    Map<String, Field> all = new LinkedHashMap<>(left);
    right.forEach(all::putIfAbsent);
    List<Field> fields = new ArrayList<>();
    for (Field field : all.values()) {
      String key = names.key(field.name());
      Field other = right.getOrDefault(key, field);
      boolean inBoth = left.containsKey(key) && right.containsKey(key);
      boolean sameType = field.type().equals(other.type());
      boolean fromDirectory = field.type() == Family.ANY || other.type() == Family.ANY;
      if (!inBoth || !(sameType || fromDirectory)) {
        notes.add(Diagnostics.readTwoWays(location));
      }
      boolean required = inBoth && field.required() && other.required();
      boolean nullable = field.nullable() || other.nullable();
      fields.add(of(field.name(), sameType ? field.type() : Family.ANY, required, nullable, false));
    }
    return fields;
  }
}
