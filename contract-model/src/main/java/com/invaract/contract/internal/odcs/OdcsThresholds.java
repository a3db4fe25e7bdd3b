package com.invaract.contract.internal.odcs;

import com.invaract.contract.CheckSeverity;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.Strictness;
import com.invaract.contract.Tolerance;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlSection;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a quality rule's operators and its {@code severity}. */
final class OdcsThresholds {
  /** A dataset check that a key such as {@code unique: true} asks for. */
  static final Strictness PLAIN = new Strictness(CheckSeverity.FAIL, Tolerance.NONE, true);

  private static final Set<String> WARNINGS =
      Set.of("warn", "warning", "info", "information", "low");

  /** Takes an exclusive percentage to an inclusive one, exactly for under 10^12 rows. */
  private static final BigDecimal JUST_UNDER = new BigDecimal("1e-12");

  private static final BigDecimal ALL = BigDecimal.valueOf(100);

  private OdcsThresholds() {}

  /** Empty unless the rule's one operator puts an upper limit on bad rows. */
  static Optional<Strictness> limit(YamlSection rule) {
    List<String> operators = operators(rule);
    BigDecimal bound = operators.size() == 1 ? number(rule.get(operators.get(0))) : null;
    boolean inPercent = unit(rule).equals("percent");
    if (bound == null || !(inPercent || unit(rule).equals("rows"))) {
      return Optional.empty();
    }
    BigDecimal most =
        switch (operators.get(0)) {
          case "mustBe" -> bound.signum() == 0 ? bound : null;
          case "mustBeLessOrEqualTo" -> inPercent ? bound : BigDecimal.valueOf(floor(bound));
          case "mustBeLessThan" ->
              inPercent ? bound.subtract(JUST_UNDER) : BigDecimal.valueOf(ceiling(bound) - 1);
          default -> null;
        };
    return Optional.ofNullable(most)
        .filter(amount -> amount.signum() >= 0)
        .map(amount -> new Tolerance(inPercent ? amount.min(ALL) : amount, inPercent))
        .map(tolerance -> new Strictness(severity(rule), tolerance, true));
  }

  /** Empty unless the rule's operators leave one range of counts. */
  static Optional<DatasetCheck> rowCount(YamlSection rule) {
    long least = 0;
    long most = Long.MAX_VALUE;
    for (String operator : operators(rule)) {
      List<YamlNode> ends =
          rule.get(operator) instanceof YamlNode.Sequence list ? list.items() : List.of();
      boolean isRange = operator.equals("mustBeBetween") && ends.size() == 2;
      BigDecimal low = number(isRange ? ends.get(0) : rule.get(operator));
      BigDecimal high = isRange ? number(ends.get(1)) : low;
      if (low == null || high == null) {
        return Optional.empty();
      }
      // The standard defines mustBeBetween without its ends.
      if (isRange
          || operator.equals("mustBeGreaterThan")
          || (operator.equals("mustNotBe") && low.signum() == 0)) {
        least = Math.max(least, floor(low) + 1);
      } else if (operator.equals("mustBe") || operator.equals("mustBeGreaterOrEqualTo")) {
        least = Math.max(least, ceiling(low));
      } else if (!operator.startsWith("mustBeLess")) {
        return Optional.empty();
      }
      if (isRange || operator.equals("mustBeLessThan")) {
        most = Math.min(most, ceiling(high) - 1);
      } else if (operator.equals("mustBe") || operator.equals("mustBeLessOrEqualTo")) {
        most = Math.min(most, floor(high));
      }
    }
    if (least > most || operators(rule).isEmpty() || !unit(rule).equals("rows")) {
      return Optional.empty();
    }
    boolean isOpen = most == Long.MAX_VALUE;
    return Optional.of(
        new DatasetCheck.RowCount(
            least > 0 || isOpen ? Long.valueOf(least) : null,
            isOpen ? null : Long.valueOf(most),
            new Strictness(severity(rule), Tolerance.NONE, true),
            rule.position()));
  }

  private static CheckSeverity severity(YamlSection rule) {
    String severity = OdcsTypes.looseText(rule, "severity").strip().toLowerCase(Locale.ROOT);
    return WARNINGS.contains(severity) ? CheckSeverity.WARN : CheckSeverity.FAIL;
  }

  private static List<String> operators(YamlSection rule) {
    return rule.keys().stream().filter(key -> key.startsWith("must")).toList();
  }

  private static String unit(YamlSection rule) {
    return rule.has("unit") ? OdcsTypes.looseText(rule, "unit").toLowerCase(Locale.ROOT) : "rows";
  }

  private static @Nullable BigDecimal number(@Nullable YamlNode node) {
    return node instanceof YamlNode.Scalar scalar
            && scalar.text().matches("[0-9]{1,17}(\\.[0-9]{1,12})?")
        ? new BigDecimal(scalar.text())
        : null;
  }

  private static long floor(BigDecimal number) {
    return number.setScale(0, RoundingMode.FLOOR).longValue();
  }

  private static long ceiling(BigDecimal number) {
    return number.setScale(0, RoundingMode.CEILING).longValue();
  }
}
