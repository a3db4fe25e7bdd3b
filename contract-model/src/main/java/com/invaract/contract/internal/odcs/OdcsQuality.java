package com.invaract.contract.internal.odcs;

import com.invaract.contract.Strictness;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Quoted;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates the quality rules that constrain one property's values. */
final class OdcsQuality {
  private static final Pattern ZERO = Pattern.compile("0+(\\.0*)?");

  private OdcsQuality() {}

  static boolean forbidsNulls(YamlSection rule) {
    return metric(rule).equals("nullvalues") && allowsNone(rule);
  }

  /** Adds the rule's constraints, or else lists it as not checked. */
  static void add(YamlSection rule, String label, OdcsConstraints constraints) {
    // In 3.0 the values stand in the rule itself, and it needs no threshold.
    boolean unconditional = rule.keys().stream().noneMatch(key -> key.startsWith("must"));
    boolean everyRow =
        switch (metric(rule)) {
          case "invalidvalues" -> allowsNone(rule);
          case "validvalues" -> unconditional;
          default -> false;
        };
    YamlSection arguments = rule.section("arguments").orElse(rule);
    // A rule that allows no bad row is enforced whatever its severity.
    Strictness strictness =
        everyRow
            ? Strictness.STRICT
            : OdcsThresholds.limit(rule)
                .filter(unused -> metric(rule).equals("invalidvalues"))
                .orElse(null);
    if (strictness == null || !(arguments.has("validValues") || arguments.has("pattern"))) {
      notChecked(rule, label);
      return;
    }
    if (arguments.has("validValues")) {
      constraints.addOneOf(arguments, "validValues", strictness);
    }
    if (arguments.has("pattern")) {
      constraints.addPattern(arguments, strictness);
    }
  }

  static void notChecked(YamlSection rule, String label) {
    String name =
        Stream.of("name", "id", "metric", "rule", "type")
            .filter(rule::has)
            .findFirst()
            .map(key -> " " + Quoted.of(rule.text(key, "")))
            .orElse("");
    String message = "the quality rule" + name + " of " + label + " is not checked";
    rule.faults().notChecked(rule.position(), message);
  }

  static String metric(YamlSection rule) {
    return rule.text("type", "library").equalsIgnoreCase("library")
        ? rule.text("metric", rule.text("rule", "")).toLowerCase(Locale.ROOT)
        : "";
  }

  private static boolean allowsNone(YamlSection rule) {
    boolean inRows = rule.text("unit", "rows").equalsIgnoreCase("rows");
    return isZero(rule.text("mustBe", ""))
        || isZero(rule.text("mustBeLessOrEqualTo", ""))
        || (inRows && rule.text("mustBeLessThan", "").equals("1"));
  }

  private static boolean isZero(String text) {
    return ZERO.matcher(text).matches();
  }
}
