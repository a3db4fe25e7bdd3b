package com.invaract.contract.internal.read;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetCheck.KeyScope;
import com.invaract.contract.Position;
import com.invaract.contract.Quarantine;
import com.invaract.contract.Strictness;
import com.invaract.contract.internal.Durations;
import com.invaract.contract.internal.yaml.YamlSection;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads a dataset's {@code checks} and {@code quarantine}. */
final class CheckReader {
  private enum CheckType {
    UNIQUE("unique", "columns scope"),
    ROW_COUNT("rowCount", "gte lte"),
    EXPRESSION("expression", "sql name"),
    FRESHNESS("freshness", "column within"),
    REFERENCES("references", "columns input inputColumns");

    private final String spelling;
    private final String keys;

    CheckType(String spelling, String keys) {
      this.spelling = spelling;
      this.keys = keys;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  private CheckReader() {}

  /** Null when the dataset has none. */
  static @Nullable List<DatasetCheck> checks(YamlSection dataset) {
    List<DatasetCheck> checks =
        dataset.sections("checks").stream().flatMap(check -> read(check).stream()).toList();
    return checks.isEmpty() ? null : checks;
  }

  static @Nullable Quarantine quarantine(YamlSection dataset) {
    YamlSection section = dataset.section("quarantine").orElse(null);
    if (section == null) {
      return null;
    }
    section.allowOnly("'quarantine'", List.of("location", "format", "max"));
    return new Quarantine(
        section.text("location", ""),
        section.text("format"),
        StrictnessReader.tolerance(section, "max"),
        section.position());
  }

  /** Empty when a fault has been reported in its place. */
  private static Optional<DatasetCheck> read(YamlSection check) {
    check.require("type", "a check");
    CheckType type = check.choice("type", List.of(CheckType.values()));
    if (type == null) {
      return Optional.empty();
    }
    String keys = "type " + type.keys + " " + StrictnessReader.KEYS;
    check.allowOnly("check '" + type + "'", List.of(keys.split(" ")));
    Strictness strictness = StrictnessReader.read(check);
    Position at = check.position();
    return Optional.ofNullable(
        switch (type) {
          case UNIQUE ->
              new DatasetCheck.Unique(check.texts("columns"), scope(check), strictness, at);
          case ROW_COUNT -> rowCount(check, strictness);
          case EXPRESSION ->
              new DatasetCheck.Expression(
                  check.text("sql", ""), check.text("name"), strictness, at);
          case FRESHNESS -> freshness(check, strictness);
          case REFERENCES ->
              new DatasetCheck.References(
                  check.texts("columns"),
                  requireNonNullElse(check.literal("input"), ""),
                  check.texts(check.has("inputColumns") ? "inputColumns" : "columns"),
                  strictness,
                  at);
        });
  }

  private static KeyScope scope(YamlSection check) {
    return requireNonNullElse(check.choice("scope", List.of(KeyScope.values())), KeyScope.DATASET);
  }

  private static @Nullable DatasetCheck rowCount(YamlSection check, Strictness strictness) {
    Long gte = rows(check, "gte");
    Long lte = rows(check, "lte");
    boolean isUnread = (gte == null && check.has("gte")) || (lte == null && check.has("lte"));
    return isUnread ? null : new DatasetCheck.RowCount(gte, lte, strictness, check.position());
  }

  private static @Nullable Long rows(YamlSection check, String key) {
    return check.parsed(
        key,
        text -> Optional.of(text.strip()).filter(n -> n.matches("[0-9]{1,18}")).map(Long::valueOf),
        "a whole number of rows");
  }

  private static @Nullable DatasetCheck freshness(YamlSection check, Strictness strictness) {
    check.require("within", "check 'freshness'");
    Duration within =
        check.parsed(
            "within",
            Durations::parse,
            "a length of time above zero, such as 90m, 24h, 7d or PT1H30M (no months or years)");
    String column = requireNonNullElse(check.literal("column"), "");
    return within == null
        ? null
        : new DatasetCheck.Freshness(column, within, strictness, check.position());
  }
}
