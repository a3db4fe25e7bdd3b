package com.invaract.contract.internal.odcs;

import com.invaract.contract.DataType;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.Strictness;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers one object's dataset checks, and lists those that can't be one as not checked. */
final class OdcsChecks {
  private final Map<String, DatasetCheck> checks = new LinkedHashMap<>();
  private final Map<String, String> keyColumns = new HashMap<>();

  /** A check needs the object's properties as columns, which those of a topic are not. */
  private final boolean hasColumns;

  private OdcsChecks(boolean hasColumns) {
    this.hasColumns = hasColumns;
  }

  /** Takes the field of each of the object's properties, in their order. */
  static List<DatasetCheck> of(YamlSection object, List<Field> fields, boolean hasColumns) {
    OdcsChecks found = new OdcsChecks(hasColumns);
    List<YamlSection> properties = object.sections("properties");
    for (int i = 0; i < properties.size(); i++) {
      found.addProperty(properties.get(i), fields.get(i));
    }
    found.addPrimaryKey(properties);
    String label = Quoted.of(object.text("name", ""));
    for (YamlSection rule : object.sections("quality")) {
      found.add(found.ofObject(rule), () -> OdcsQuality.notChecked(rule, label));
    }
    return List.copyOf(found.checks.values());
  }

  /** Whether a top-level property's rule is read here, and not as one of its constraints. */
  static boolean reads(YamlSection rule) {
    return countsDuplicates(rule)
        || (OdcsQuality.metric(rule).equals("nullvalues") && !OdcsQuality.forbidsNulls(rule));
  }

  private static boolean countsDuplicates(YamlSection rule) {
    return Set.of("duplicatevalues", "duplicatecount").contains(OdcsQuality.metric(rule));
  }

  private void addProperty(YamlSection property, Field field) {
    String name = field.name();
    String label = Quoted.of(name);
    if (field.required()
        && !Types.accepts(DataType.Family.MAP, field.type(), CaseSensitivity.EXACT)) {
      keyColumns.put(name, name);
      keyColumns.put(OdcsTypes.looseText(property, "name"), name);
    }
    if (property.flag("unique", false)) {
      add(
          unique(List.of(name), OdcsThresholds.PLAIN, property.at("unique")),
          () -> OdcsFields.notChecked(property, "unique", label));
    }
    for (YamlSection rule : property.sections("quality")) {
      if (reads(rule)) {
        add(
            OdcsThresholds.limit(rule)
                .flatMap(
                    limit ->
                        countsDuplicates(rule)
                            ? unique(List.of(name), limit, rule.position())
                            : notNull(field, limit, rule.position())),
            () -> OdcsQuality.notChecked(rule, label));
      }
    }
  }

  private void addPrimaryKey(List<YamlSection> properties) {
    List<YamlSection> parts =
        properties.stream().filter(property -> property.flag("primaryKey", false)).toList();
    if (parts.isEmpty()) {
      return;
    }
    // Without a part that lies inside a struct, the rest of the key is not unique.
    List<String> names = parts.stream().map(OdcsFile::physicalName).toList();
    add(
        properties.stream().anyMatch(OdcsChecks::hasNestedKey)
            ? Optional.empty()
            : unique(names, OdcsThresholds.PLAIN, parts.get(0).at("primaryKey")),
        () ->
            parts.forEach(
                part ->
                    OdcsFields.notChecked(
                        part, "primaryKey", Quoted.of(OdcsFile.physicalName(part)))));
  }

  private static boolean hasNestedKey(YamlSection property) {
    return Stream.concat(
            property.sections("properties").stream(), property.section("items").stream())
        .anyMatch(inner -> inner.flag("primaryKey", false) || hasNestedKey(inner));
  }

  private Optional<DatasetCheck> ofObject(YamlSection rule) {
    if (OdcsQuality.metric(rule).equals("rowcount")) {
      return OdcsThresholds.rowCount(rule);
    }
    List<String> names = new ArrayList<>();
    if (countsDuplicates(rule)
        && rule.get("arguments") instanceof YamlNode.Mapping arguments
        && arguments.entries().get("properties") instanceof YamlNode.Sequence list) {
      list.items()
          .forEach(item -> names.add(item instanceof YamlNode.Scalar name ? name.text() : ""));
    }
    return OdcsThresholds.limit(rule).flatMap(limit -> unique(names, limit, rule.position()));
  }

  private Optional<DatasetCheck> unique(List<String> names, Strictness strictness, Position at) {
    if (names.isEmpty() || !keyColumns.keySet().containsAll(names)) {
      return Optional.empty();
    }
    List<String> columns = names.stream().map(keyColumns::get).distinct().toList();
    return Optional.of(
        new DatasetCheck.Unique(columns, DatasetCheck.KeyScope.DATASET, strictness, at));
  }

  private static Optional<DatasetCheck> notNull(Field field, Strictness strictness, Position at) {
    String sql = "`" + field.name().replace("`", "``") + "` IS NOT NULL";
    return field.required()
        ? Optional.of(new DatasetCheck.Expression(sql, null, strictness, at))
        : Optional.empty();
  }

  /** A column is often both {@code unique} and the primary key, which makes one check. */
  private void add(Optional<DatasetCheck> check, Runnable listAsNotChecked) {
    check
        .filter(unused -> hasColumns)
        .ifPresentOrElse(
            found -> checks.putIfAbsent(found + " " + found.strictness(), found), listAsNotChecked);
  }
}
