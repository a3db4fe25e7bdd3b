package com.invaract.enforcement.internal.mode;

import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What one result means for its statement. */
enum Reaction {
  PASS,
  WARN,
  /** It runs, because the output would otherwise stay half written. */
  FINISH,
  STOP,
  /** The contract would let it run, but a policy doesn't. */
  STOP_FOR_POLICY;

  private static final Set<ViolationType> ON_COLUMNS =
      EnumSet.of(
          ViolationType.MISSING_OUTPUT_FIELD,
          ViolationType.UNDECLARED_OUTPUT_COLUMN,
          ViolationType.OUTPUT_FIELD_TYPE_MISMATCH,
          ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH,
          ViolationType.OUTPUT_COLUMN_ORDER_MISMATCH,
          ViolationType.MISSING_INPUT_FIELD,
          ViolationType.UNDECLARED_INPUT_COLUMN,
          ViolationType.INPUT_FIELD_TYPE_MISMATCH,
          ViolationType.INPUT_FIELD_NULLABILITY_MISMATCH);

  /** Whether {@code whenHalfWritten: finish} covers all of these. */
  static boolean mayFinish(List<Violation> found) {
    return found.stream().map(Violation::type).allMatch(ON_COLUMNS::contains);
  }

  boolean stops() {
    return this == STOP || this == STOP_FOR_POLICY;
  }
}
