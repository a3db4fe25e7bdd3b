package com.invaract.contract.internal.odcs;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.Strictness;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.Types;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns ODCS properties into fields. */
final class OdcsFields {
  private static final Set<String> KAFKA_COLUMNS =
      Set.of(
          "key", "value", "headers", "topic", "partition", "offset", "timestamp", "timestamptype");

  private static final String MAP_MEMBER = "[].";

  private OdcsFields() {}

  /** The fields of an object or struct; {@code prefix} leads their names in notices. */
  static List<Field> read(YamlSection parent, String prefix, OdcsTypes types) {
    return parent.sections("properties").stream().map(each -> field(each, prefix, types)).toList();
  }

  /** Makes a message's properties optional, because a plan only shows its serialized value. */
  static List<Field> ofTopic(List<Field> fields, ProblemCollector faults) {
    if (fields.stream()
        .allMatch(f -> KAFKA_COLUMNS.contains(CaseSensitivity.IGNORE_CASE.key(f.name())))) {
      return fields;
    }
    faults.notChecked(
        fields.get(0).position(), "the properties inside a topic's messages are not checked");
    return fields.stream().map(field -> with(field, false, true, field.constraints())).toList();
  }

  /** Lists the keys that only a top-level property can have checked. */
  static void reportUnchecked(YamlSection element, String label) {
    for (String key : List.of("unique", "primaryKey")) {
      if (element.flag(key, false)) {
        notChecked(element, key, label);
      }
    }
    reportRelationships(element, label);
  }

  private static void reportRelationships(YamlSection element, String label) {
    if (element.get("relationships") instanceof YamlNode.Sequence list && !list.items().isEmpty()) {
      notChecked(element, "relationships", label);
    }
  }

  static void notChecked(YamlSection element, String key, String label) {
    element
        .faults()
        .notChecked(element.at(key), Quoted.of(key) + " of " + label + " is not checked");
  }

  private static Field field(YamlSection property, String prefix, OdcsTypes types) {
    String name = OdcsFile.physicalName(property);
    String label = Quoted.of(prefix + name);
    DataType type = types.of(property);
    types.uncheckedKey(property).ifPresent(key -> notChecked(property, key, label));
    boolean isColumn = prefix.isEmpty();
    if (isColumn) {
      reportRelationships(property, label);
    } else {
      reportUnchecked(property, label);
    }
    Set<String> tags = new LinkedHashSet<>(tags(property));
    addMap(property, label, types, tags);
    YamlSection innermost = property;
    for (Optional<YamlSection> items = property.section("items");
        items.isPresent();
        items = innermost.section("items")) {
      innermost = items.get();
      addElement(innermost, "the items of " + label, types, tags);
    }
    List<Field> members = read(innermost, prefix + name + ".", types);
    if (!members.isEmpty() && !Types.mayHaveProperties(type)) {
      notChecked(innermost, "properties", label);
      addTags(members, tags);
      members = List.of();
    }
    // A measure is computed from other properties, so it need not be a column.
    boolean isStored =
        !OdcsTypes.looseText(property, "semanticType").strip().equalsIgnoreCase("measure");
    boolean partitioned = property.flag("partitioned", false);
    int keyPosition = requireNonNullElse(property.integer("partitionKeyPosition"), -1);
    Field field =
        new Field(
            name,
            type,
            isStored,
            !property.flag("required", false),
            property.get("description") instanceof YamlNode.Scalar text ? text.text() : null,
            List.copyOf(tags),
            partitioned,
            partitioned && keyPosition >= 0 ? keyPosition : null,
            List.of(),
            members,
            position(property));
    OdcsConstraints constraints = new OdcsConstraints(field, label, property.faults());
    property
        .section("logicalTypeOptions")
        .ifPresent(options -> constraints.addOptions(options, OdcsTypes.isTypedByFormat(property)));
    if (property.has("enum")) {
      constraints.addOneOf(property, "enum", Strictness.STRICT);
    }
    boolean nullable = field.nullable();
    for (YamlSection rule : property.sections("quality")) {
      if (OdcsQuality.forbidsNulls(rule)) {
        nullable = false;
      } else if (!isColumn || !OdcsChecks.reads(rule)) {
        OdcsQuality.add(rule, label, constraints);
      }
    }
    return with(field, isStored, nullable, constraints.list());
  }

  /** Of an array's items and a map's keys and values, only the types and the tags count. */
  private static void addElement(
      YamlSection element, String label, OdcsTypes types, Set<String> tags) {
    tags.addAll(tags(element));
    types.uncheckedKey(element).ifPresent(key -> notChecked(element, key, label));
    reportUnchecked(element, label);
    element.sections("quality").forEach(rule -> OdcsQuality.notChecked(rule, label));
    Stream.of("logicalTypeOptions", "enum")
        .filter(element::has)
        .forEach(key -> notChecked(element, key, label));
    if (element.flag("required", false)) {
      notChecked(element, "required", label);
    }
    addMap(element, label, types, tags);
  }

  private static void addMap(YamlSection owner, String label, OdcsTypes types, Set<String> tags) {
    Optional<YamlSection> map = OdcsTypes.mapOf(owner);
    if (map.isEmpty() && owner.has("map")) {
      notChecked(owner, "map", label);
    }
    for (String part : List.of("key", "value")) {
      String partLabel = "the " + part + "s of " + label;
      Optional<YamlSection> next = map.flatMap(parts -> parts.section(part));
      for (; next.isPresent(); next = next.get().section("items")) {
        addElement(next.get(), partLabel, types, tags);
        if (next.get().has("properties")) {
          notChecked(next.get(), "properties", partLabel);
          addTags(read(next.get(), MAP_MEMBER, types), tags);
        }
      }
    }
  }

  private static List<String> tags(YamlSection property) {
    return Stream.concat(property.texts("classification").stream(), property.texts("tags").stream())
        .filter(tag -> !tag.isBlank())
        .toList();
  }

  private static void addTags(List<Field> fields, Set<String> tags) {
    for (Field field : fields) {
      tags.addAll(field.sensitivityTags());
      addTags(field.properties(), tags);
    }
  }

  /** Adds the lines of {@code type} and {@code nullable}, the keys that findings look up. */
  private static Position position(YamlSection property) {
    Map<String, Position> keys = new HashMap<>(property.position().keys());
    Stream.of("logicalType", "physicalType")
        .filter(property::has)
        .forEach(key -> keys.put("type", property.at(key)));
    if (keys.remove("required") != null) {
      keys.put("nullable", property.at("required"));
    }
    return new Position(property.position().file(), property.position().line(), keys);
  }

  private static Field with(
      Field field, boolean required, boolean nullable, List<Constraint> constraints) {
    return new Field(
        field.name(),
        field.type(),
        required,
        nullable,
        field.description(),
        field.sensitivityTags(),
        field.partitioned(),
        field.partitionKeyPosition(),
        constraints,
        field.properties(),
        field.position());
  }
}
