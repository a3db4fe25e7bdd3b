package com.invaract.verification.internal.proof;

import com.invaract.contract.Constraint;
import com.invaract.contract.Position;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.plan.Expr;
import org.jspecify.annotations.Nullable;

/**
 * Judges what a table's old rows get in a field that a write adds. No guard ever sees those rows,
 * so a bad value is a finding whichever checks are on.
 */
record OldRows(MatchedWrite matched, Findings findings) {
  /** Reports it, and returns true, if the old rows are left with null in this field. */
  boolean reportNulls(String path, Position position) {
    Value value = valueOf(path);
    if (value == null || !value.nullable() || !remain()) {
      return false;
    }
    report(
        Violation.of(
                ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH,
                "Output field '%s' must never be null, but it is added to a table with rows, and they get null."
                    .formatted(path),
                "Declare it `nullable: true` until the old rows are filled in, add it with a DEFAULT where the table allows one, or overwrite the whole table.")
            .withValues("not null", "nullable"),
        path,
        position);
    return true;
  }

  /** Reports it, and returns true, if the old rows get a default that may break the constraint. */
  boolean reportBadDefault(String path, Constraint constraint) {
    Value value = valueOf(path);
    if (value == null
        || TypedConstraint.of(constraint, value.type()).verdict(value) == Verdict.GUARANTEED
        || !remain()) {
      return false;
    }
    report(
        Violation.of(
                ViolationType.DATA_QUALITY_VIOLATION,
                "Output field '%s' is added to a table with rows, and its default is not known to meet %s."
                    .formatted(path, constraint),
                "Give the column a default that meets the constraint, or add it without one.")
            .withValues(constraint.toString(), null),
        path,
        constraint.position());
    return true;
  }

  private @Nullable Value valueOf(String path) {
    for (TableFills.AddedField field : matched.write().fills().added()) {
      if (matched.names().same(field.path(), path)) {
        return field.oldValue() instanceof Expr.Literal literal
            ? Value.literal(literal.value(), literal.type())
            : Value.any(((Expr.Call) field.oldValue()).type(), false, WitnessValues.NONE);
      }
    }
    return null;
  }

  private boolean remain() {
    return matched.write().fills().keepsOldRows().getAsBoolean();
  }

  private void report(Violation violation, String path, Position position) {
    findings.add(
        violation
            .withLocation(matched.write().target().location())
            .withColumn(path)
            .withPosition(position));
  }
}
