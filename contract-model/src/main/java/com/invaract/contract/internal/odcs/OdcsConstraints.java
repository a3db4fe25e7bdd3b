package com.invaract.contract.internal.odcs;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.Constraint;
import com.invaract.contract.Constraint.Bounds;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.Strictness;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.validate.ConstraintChecks;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Booleans;
import com.invaract.contract.spi.Types;
import com.invaract.contract.spi.regex.EcmaPatterns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Gathers one property's constraints. One that Spark could not apply to the field's type, such as a
 * date in another format, is valid ODCS, so it is listed as not checked.
 */
final class OdcsConstraints {
  private static final Set<String> TRANSLATED =
      Set.of(
          "minimum",
          "maximum",
          "exclusiveMinimum",
          "exclusiveMaximum",
          "minLength",
          "maxLength",
          "minItems",
          "maxItems",
          "pattern");

  private final Field field;
  private final String label;
  private final ProblemCollector faults;
  private final List<Constraint> constraints = new ArrayList<>();

  OdcsConstraints(Field field, String label, ProblemCollector faults) {
    this.field = field;
    this.label = label;
    this.faults = faults;
  }

  List<Constraint> list() {
    return constraints;
  }

  void addOptions(YamlSection options, boolean typedByFormat) {
    range(options);
    length(options, "minLength", "maxLength");
    length(options, "minItems", "maxItems");
    if (options.has("pattern")) {
      addPattern(options, Strictness.STRICT);
    }
    for (String key : options.keys()) {
      // False asks for nothing, except that a timestamp has no time zone.
      boolean off =
          !key.equals("timezone")
              && options.get(key) instanceof YamlNode.Scalar value
              && Booleans.parse(value.text()).equals(Optional.of(false));
      boolean translated = TRANSLATED.contains(key) || (typedByFormat && key.equals("format"));
      if (!translated && options.has(key) && !off) {
        OdcsFields.notChecked(options, key, label);
      }
    }
  }

  /** The entries are values, or objects with a {@code value}. Null breaks no constraint anyway. */
  void addOneOf(YamlSection owner, String key, Strictness strictness) {
    YamlNode given = requireNonNull(owner.get(key));
    List<String> values = new ArrayList<>();
    for (YamlNode entry : given instanceof YamlNode.Sequence list ? list.items() : List.of(given)) {
      YamlNode value =
          entry instanceof YamlNode.Mapping object ? object.entries().get("value") : entry;
      // Variables are filled only in locations.
      if (!(value instanceof YamlNode.Scalar scalar) || scalar.text().contains("${")) {
        OdcsFields.notChecked(owner, key, label);
        return;
      }
      if (!scalar.isNull()) {
        values.add(
            field.type().equals(Types.BOOLEAN) ? Booleans.normalize(scalar.text()) : scalar.text());
      }
    }
    add(new Constraint.OneOf(values, owner.at(key), strictness));
  }

  void addPattern(YamlSection owner, Strictness strictness) {
    String ecma = owner.text("pattern", "");
    add(new Constraint.Regex(EcmaPatterns.toJava(ecma), owner.at("pattern"), ecma, strictness));
  }

  private void add(Constraint constraint) {
    if (suits(constraint)) {
      constraints.add(constraint);
    }
  }

  private boolean suits(Constraint constraint) {
    Optional<Problem> fault =
        ConstraintChecks.problems(field, constraint).stream().filter(Problem::isError).findFirst();
    fault.ifPresent(
        problem -> faults.notChecked(constraint.position(), problem.message() + "; not checked"));
    return fault.isEmpty();
  }

  private void range(YamlSection options) {
    Map<String, String> ends = new HashMap<>();
    end(options, "minimum", "exclusiveMinimum", "gt", ends);
    end(options, "maximum", "exclusiveMaximum", "lt", ends);
    if (!ends.isEmpty()) {
      constraints.add(range(ends, options.position()));
    }
  }

  /** The exclusive key is a flag on the plain bound in 3.0, and a bound of its own in 3.1. */
  private void end(
      YamlSection options,
      String plain,
      String exclusive,
      String strict,
      Map<String, String> ends) {
    Optional<Boolean> flag = Booleans.parse(options.text(exclusive, "false"));
    bound(options, plain, flag.orElse(false) ? strict : strict + "e", ends);
    if (flag.isEmpty()) {
      bound(options, exclusive, strict, ends);
    }
  }

  private void bound(YamlSection options, String key, String end, Map<String, String> ends) {
    String value = options.text(key);
    if (value != null && suits(range(Map.of(end, value), options.at(key)))) {
      ends.put(end, value);
    }
  }

  private static Constraint range(Map<String, String> ends, Position position) {
    return new Constraint.Range(
        new Bounds(ends.get("gte"), ends.get("gt"), ends.get("lte"), ends.get("lt")), position);
  }

  private void length(YamlSection options, String minKey, String maxKey) {
    Integer min = options.integer(minKey);
    Integer max = options.integer(maxKey);
    if (min != null || max != null) {
      add(new Constraint.Length(null, min, max, options.at(min == null ? maxKey : minKey)));
    }
  }
}
