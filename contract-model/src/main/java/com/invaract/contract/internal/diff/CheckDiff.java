package com.invaract.contract.internal.diff;

import static com.invaract.contract.ContractCompatibility.Level.BREAKING;
import static com.invaract.contract.ContractCompatibility.Level.MINOR;
import static com.invaract.contract.ContractCompatibility.Level.PATCH;

import com.invaract.contract.CheckSeverity;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Position;
import com.invaract.contract.Quarantine;
import com.invaract.contract.Strictness;
import com.invaract.contract.Tolerance;
import com.invaract.contract.spi.CheckImplication;
import com.invaract.contract.spi.NormalForms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The changes to one dataset's checks and to its quarantine. */
record CheckDiff(ChangeCollector changes, boolean output) {
  void compare(Dataset from, Dataset to) {
    List<DatasetCheck> lost = CheckImplication.unmet(to.checks(), from.checks());
    List<DatasetCheck> gained = CheckImplication.unmet(from.checks(), to.checks());
    for (DatasetCheck check : lost) {
      String what = output ? "no longer promises " : "no longer relies on ";
      changes.add(output ? BREAKING : MINOR, what + shown(check), to.position().of("checks"));
    }
    gained.forEach(
        check -> changes.add(MINOR, "gains the check " + shown(check), check.position()));
    if (lost.isEmpty() && gained.isEmpty()) {
      changes.compare(PATCH, "checks", shown(from), shown(to), to.position());
    }
    quarantine(
        from.option(DatasetOption.QUARANTINE), to.option(DatasetOption.QUARANTINE), to.position());
  }

  /** A check or constraint, with what sets it apart from a strict one. */
  static String shown(Object condition, Strictness strictness) {
    Tolerance tolerance = strictness.tolerance();
    return condition
        + (strictness.severity() == CheckSeverity.WARN ? " as a warning" : "")
        + (tolerance.equals(Tolerance.NONE) ? "" : " with tolerance " + tolerance);
  }

  private static String shown(DatasetCheck check) {
    return shown(check, check.strictness());
  }

  private static List<String> shown(Dataset dataset) {
    return dataset.checks().stream().map(CheckDiff::shown).toList();
  }

  private void quarantine(@Nullable Quarantine from, @Nullable Quarantine to, Position owner) {
    String before = from == null ? null : NormalForms.location(from.location());
    String after = to == null ? null : NormalForms.location(to.location());
    changes.compare(MINOR, "quarantine", before, after, owner);
    if (from != null && to != null) {
      changes.compare(MINOR, "quarantine format", from.format(), to.format(), to.position());
      changes.compare(MINOR, "quarantine max", from.max(), to.max(), to.position());
    }
  }
}
