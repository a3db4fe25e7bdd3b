package com.invaract.contract.spi;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.CheckSeverity;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.Strictness;
import com.invaract.contract.Tolerance;
import java.util.List;

/** Whether some dataset checks guarantee others. What can't be shown counts as unmet. */
public final class CheckImplication {
  private CheckImplication() {}

  /** Those of {@code wanted} that a dataset could break while it keeps {@code given}. */
  public static List<DatasetCheck> unmet(List<DatasetCheck> given, List<DatasetCheck> wanted) {
    return wanted.stream()
        .filter(want -> given.stream().noneMatch(have -> implies(have, want)))
        .toList();
  }

  /** Whether the first lets no more bad rows through than the second. */
  static boolean isAsStrict(Strictness have, Strictness want) {
    Tolerance given = have.tolerance();
    Tolerance wanted = want.tolerance();
    return (have.severity() == CheckSeverity.FAIL || want.severity() == CheckSeverity.WARN)
        && (given.equals(Tolerance.NONE)
            || (given.isPercentage() == wanted.isPercentage()
                && given.amount().compareTo(wanted.amount()) <= 0));
  }

  private static boolean implies(DatasetCheck have, DatasetCheck want) {
    if (!isAsStrict(have.strictness(), want.strictness())) {
      return false;
    }
    if (have instanceof DatasetCheck.Unique a && want instanceof DatasetCheck.Unique b) {
      return keys(b.columns()).containsAll(keys(a.columns()))
          && (a.scope() == DatasetCheck.KeyScope.DATASET || a.scope() == b.scope());
    }
    if (have instanceof DatasetCheck.RowCount a && want instanceof DatasetCheck.RowCount b) {
      return requireNonNullElse(a.gte(), 0L) >= requireNonNullElse(b.gte(), 0L)
          && requireNonNullElse(a.lte(), Long.MAX_VALUE)
              <= requireNonNullElse(b.lte(), Long.MAX_VALUE);
    }
    if (have instanceof DatasetCheck.Expression a && want instanceof DatasetCheck.Expression b) {
      return a.sql().strip().equals(b.sql().strip());
    }
    if (have instanceof DatasetCheck.Freshness a && want instanceof DatasetCheck.Freshness b) {
      return keys(a.columns()).equals(keys(b.columns())) && a.within().compareTo(b.within()) <= 0;
    }
    return have instanceof DatasetCheck.References a
        && want instanceof DatasetCheck.References b
        && a.input().equals(b.input())
        && keys(a.columns()).equals(keys(b.columns()))
        && keys(a.inputColumns()).equals(keys(b.inputColumns()));
  }

  private static List<String> keys(List<String> columns) {
    return columns.stream().map(CaseSensitivity.IGNORE_CASE::key).toList();
  }
}
