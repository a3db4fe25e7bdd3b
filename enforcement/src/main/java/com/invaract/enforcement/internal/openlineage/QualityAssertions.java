package com.invaract.enforcement.internal.openlineage;

import static java.util.Objects.requireNonNullElse;

import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is known to hold, or to fail, for one write. A constraint that nothing checked is left out.
 */
final class QualityAssertions {
  private QualityAssertions() {}

  /**
   * Adds the facet.
   *
   * @param badRows what the guard counted; null if the write's rows were not all seen
   */
  static void addTo(
      Map<String, Object> facets,
      VerificationResult result,
      @Nullable List<RuntimeViolation> badRows) {
    List<Fields> assertions = new ArrayList<>();
    assertions.add(assertion("contract", result.passed(), null).put("name", result.contract()));
    for (Violation found : result.violations()) {
      assertions.add(
          assertion(found.type().name(), false, found.column())
              .put("description", found.message()));
    }
    for (DataQuality entry : result.dataQuality()) {
      boolean counted = entry.guarded() && badRows != null;
      if (counted || (entry.verdict() == DataQuality.Verdict.GUARANTEED && !entry.guarded())) {
        boolean holds =
            requireNonNullElse(badRows, List.<RuntimeViolation>of()).stream()
                .noneMatch(
                    bad ->
                        bad.field().equals(entry.field())
                            && bad.constraint().equals(entry.constraint()));
        String column =
            entry.field().isEmpty() || entry.field().contains(", ") ? null : entry.field();
        assertions.add(
            assertion(typeOf(entry.constraint()), holds, column).put("name", entry.constraint()));
      }
    }
    int most = DatasetFacets.MOST_FIELDS;
    Facet.ASSERTIONS.addTo(
        facets,
        new Fields()
            .put("assertions", assertions.stream().limit(most).toList())
            .putIfKnown("truncatedAt", assertions.size() > most ? most : null));
  }

  private static Fields assertion(String type, boolean holds, @Nullable String column) {
    return new Fields().put("assertion", type).put("success", holds).putIfKnown("column", column);
  }

  /** {@code rowCount(gte=1)} is a {@code row_count}. */
  private static String typeOf(String constraint) {
    return constraint.split("\\W", 2)[0].replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
  }
}
