package com.invaract.contract.internal.odcs;

import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.Quoted;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Translates the quality rules that every single row must meet. */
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
    if (!everyRow || !(arguments.has("validValues") || arguments.has("pattern"))) {
      notChecked(rule, label);
      return;
    }
    if (arguments.has("validValues")) {
      constraints.addOneOf(arguments, "validValues");
    }
    if (arguments.has("pattern")) {
      constraints.addPattern(arguments);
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

  private static String metric(YamlSection rule) {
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
