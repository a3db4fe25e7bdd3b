package com.invaract.contract.internal.diff;

import static com.invaract.contract.ContractCompatibility.Level.BREAKING;
import static com.invaract.contract.ContractCompatibility.Level.MINOR;
import static com.invaract.contract.DatasetOption.MAY_OMIT;
import static com.invaract.contract.DatasetOption.ON_VIOLATION;
import static com.invaract.contract.DatasetOption.OVERWRITE_SCOPE;
import static com.invaract.contract.DatasetOption.STAGED_AT;
import static com.invaract.contract.DatasetOption.WHEN_HALF_WRITTEN;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Position;
import com.invaract.contract.WhenHalfWritten;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.NormalForms;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** The changes to how a dataset is written or read. One is breaking if readers lose a promise. */
final class RunKeysDiff {
  private RunKeysDiff() {}

  static void compare(ChangeCollector changes, Dataset from, Dataset to, boolean output) {
    Position here = to.position();
    changes.compare(
        output && to.optional() ? BREAKING : MINOR,
        "optional",
        from.optional(),
        to.optional(),
        here);

    Set<String> oldScope = columns(from, OVERWRITE_SCOPE);
    Set<String> newScope = columns(to, OVERWRITE_SCOPE);
    changes.compare(
        newScope.containsAll(oldScope) ? MINOR : BREAKING,
        "overwriteScope",
        oldScope,
        newScope,
        here);

    // Without the key, any field may be omitted.
    Set<String> oldOmitted = from.option(MAY_OMIT) == null ? null : columns(from, MAY_OMIT);
    Set<String> newOmitted = to.option(MAY_OMIT) == null ? null : columns(to, MAY_OMIT);
    boolean omitsMore =
        oldOmitted != null && (newOmitted == null || !oldOmitted.containsAll(newOmitted));
    changes.compare(omitsMore ? BREAKING : MINOR, "mayOmit", oldOmitted, newOmitted, here);

    UnaryOperator<String> place = stage -> NormalForms.shown(NormalForms.location(stage));
    changes.compare(
        MINOR, "stagedAt", entries(from, STAGED_AT, place), entries(to, STAGED_AT, place), here);
    changes.compare(MINOR, "whenHalfWritten", whenHalfWritten(from), whenHalfWritten(to), here);
    changes.compare(MINOR, "onViolation", from.option(ON_VIOLATION), to.option(ON_VIOLATION), here);
  }

  private static WhenHalfWritten whenHalfWritten(Dataset output) {
    return requireNonNullElse(output.option(WHEN_HALF_WRITTEN), WhenHalfWritten.STOP);
  }

  private static Set<String> columns(Dataset output, DatasetOption<List<String>> key) {
    return entries(output, key, CaseSensitivity.IGNORE_CASE::key);
  }

  private static Set<String> entries(
      Dataset output, DatasetOption<List<String>> key, UnaryOperator<String> normalForm) {
    return requireNonNullElse(output.option(key), List.<String>of()).stream()
        .map(normalForm)
        .collect(toCollection(TreeSet::new));
  }
}
