package com.invaract.contract.internal.read;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CheckSeverity;
import com.invaract.contract.Strictness;
import com.invaract.contract.Tolerance;
import com.invaract.contract.internal.yaml.YamlSection;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the {@code severity} and {@code tolerance} of a check or a constraint. */
final class StrictnessReader {
  static final String KEYS = "severity tolerance";

  private static final BigDecimal ALL = BigDecimal.valueOf(100);

  private StrictnessReader() {}

  static Strictness read(YamlSection section) {
    return new Strictness(
        requireNonNullElse(
            section.choice("severity", List.of(CheckSeverity.values())), CheckSeverity.FAIL),
        requireNonNullElse(tolerance(section, "tolerance"), Tolerance.NONE),
        false);
  }

  static @Nullable Tolerance tolerance(YamlSection section, String key) {
    return section.parsed(
        key,
        text -> parse(text.strip()),
        "a whole number of rows such as 10, or a percentage up to 100 such as 0.5%");
  }

  private static Optional<Tolerance> parse(String text) {
    if (text.matches("[0-9]{1,18}")) {
      return Optional.of(new Tolerance(new BigDecimal(text), false));
    }
    return Optional.of(text)
        .filter(typed -> typed.matches("([0-9]{1,3}|[0-9]{0,3}\\.[0-9]{1,18}) ?%"))
        .map(typed -> new BigDecimal(typed.replace("%", "").strip()))
        .filter(percent -> percent.compareTo(ALL) <= 0)
        .map(percent -> new Tolerance(percent, true));
  }
}
