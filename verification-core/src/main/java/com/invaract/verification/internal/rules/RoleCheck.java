package com.invaract.verification.internal.rules;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetType;
import com.invaract.verification.RoleConformance;
import com.invaract.verification.RoleConformance.Verdict;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.lineage.ValueOrigin;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Checks that each input with a {@code type} is used as that type allows. */
public final class RoleCheck {
  private RoleCheck() {}

  public static void check(
      MatchedWrite matched, List<Dataset> typed, WritePlan logic, Findings findings) {
    Map<String, Read> reads = new HashMap<>();
    for (Read read : matched.write().sources().reads()) {
      matched.declaration().apply(read).ifPresent(input -> reads.putIfAbsent(input.name(), read));
    }
    Map<String, ValueOrigin.Stored> reaching = new HashMap<>();
    boolean hidden = false;
    for (ValueOrigin origin : Lineage.ofAll(logic.rows())) {
      if (origin instanceof ValueOrigin.Stored stored) {
        for (Read read : stored.reads()) {
          Optional<Dataset> input = matched.declaration().apply(read);
          input.ifPresent(declared -> reaching.putIfAbsent(declared.name(), stored));
        }
      } else {
        hidden = true;
      }
    }
    for (Dataset input : typed) {
      DatasetType type = requireNonNull(input.type());
      ValueOrigin.Stored flow = reaching.get(input.name());
      Verdict verdict = Verdict.CONFORMS;
      String detail;
      if (flow != null && type == DatasetType.CONTROL) {
        verdict = Verdict.CONTRADICTS;
        detail =
            "its column '" + flow.column() + "' reaches output column '" + flow.trail().end() + "'";
        findings.add(violation(input, flow.reads().get(0), detail));
      } else if (flow != null) {
        detail = "its values reach the output";
      } else if (hidden && (type == DatasetType.CONTROL || !reads.containsKey(input.name()))) {
        verdict = Verdict.CANNOT_DETERMINE;
        detail = "an output column is fed by a step that can't be seen into";
      } else if (reads.containsKey(input.name())) {
        detail =
            steers(input, matched, logic)
                ? "it only filters, joins or orders rows"
                : "none of its columns is used";
      } else {
        verdict = Verdict.CANNOT_DETERMINE;
        detail = "Invaract sees no read of it in this write";
      }
      findings.add(new RoleConformance(input.name(), type, verdict, detail));
    }
  }

  private static boolean steers(Dataset input, MatchedWrite matched, WritePlan logic) {
    return Lineage.steering(logic.inOrder()).stream()
        .filter(ValueOrigin.Stored.class::isInstance)
        .flatMap(origin -> ((ValueOrigin.Stored) origin).reads().stream())
        .flatMap(read -> matched.declaration().apply(read).stream())
        .anyMatch(declared -> declared.name().equals(input.name()));
  }

  private static Violation violation(Dataset input, Read read, String detail) {
    return Violation.of(
            ViolationType.ROLE_CONSISTENCY_VIOLATION,
            "Input '" + input.name() + "' is declared CONTROL, but " + detail + ".",
            "Use it only to filter or join, or declare it `type: SOURCE` if its values belong in"
                + " the output.")
        .withLocation(read.dataset().location())
        .withPosition(input.position().of("type"));
  }
}
