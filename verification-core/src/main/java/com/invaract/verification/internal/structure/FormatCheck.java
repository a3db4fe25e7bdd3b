package com.invaract.verification.internal.structure;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CsvOptions;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Position;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.Quoted;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;

/**
 * Compares the format and the CSV options of a read or a write with the declared ones.
 *
 * @param location the location to show in findings
 */
record FormatCheck(
    DatasetSide side, Dataset declared, DatasetRef actual, String location, Findings findings) {

  void run() {
    String format = declared.format();
    CsvOptions csv = declared.option(DatasetOption.CSV);
    if (format != null && !fits(Formats.canonical(format))) {
      wrongFormat(format);
    } else if (csv != null && (side == DatasetSide.OUTPUT || actual.statesColumns())) {
      CsvOption.meanings(csv).forEach((option, wanted) -> compare(option, wanted, csv.position()));
    }
  }

  private boolean fits(String wanted) {
    CatalogIdentity catalog = actual.catalog();
    return switch (wanted) {
      case "table" -> catalog != null;
      case "hive" ->
          wanted.equals(actual.format())
              || (catalog != null && catalog.technology().equals(wanted));
      default -> actual.format() == null || wanted.equals(actual.format());
    };
  }

  private void wrongFormat(String format) {
    String past = Formats.canonical(format).equals("table") ? " without a catalog" : "";
    add(
        Violation.of(
                side.pick(
                    ViolationType.INPUT_FORMAT_MISMATCH, ViolationType.OUTPUT_FORMAT_MISMATCH),
                accessed() + " as " + actualFormat() + past + ", but is declared as " + format,
                "%s it as %s; if the change is meant, change the format and the contract's major version."
                    .formatted(side.pick("Read", "Write"), format))
            .withValues(format, actual.format()),
        declared.position().of("format"));
  }

  private void compare(CsvOption option, String wanted, Position block) {
    String given = actual.csvOptions().get(option);
    String found = given == null ? null : option.meaning(given);
    if (wanted.equals(found)) {
      return;
    }
    String key = option.key();
    String expected = key + " " + Quoted.of(wanted);
    String how =
        found == null
            ? " as " + actualFormat() + ", which shows no CSV " + key
            : " with " + key + " " + Quoted.of(found);
    add(
        Violation.of(
                side.pick(
                    ViolationType.INPUT_CSV_OPTIONS_MISMATCH,
                    ViolationType.OUTPUT_CSV_OPTIONS_MISMATCH),
                accessed() + how + ", but is declared with " + expected,
                "%s it as CSV with %s; if the change is meant, change the option and the contract's major version."
                    .formatted(side.pick("Read", "Write"), expected))
            .withValues(
                key + "=" + Quoted.bare(wanted),
                found == null ? null : key + "=" + Quoted.bare(found)),
        block.of(key));
  }

  private String accessed() {
    return side.name(declared) + side.pick(" is read", " is written");
  }

  private String actualFormat() {
    return requireNonNullElse(actual.format(), "an unknown format");
  }

  private void add(Violation violation, Position position) {
    findings.add(violation.withLocation(location).withPosition(position));
  }
}
