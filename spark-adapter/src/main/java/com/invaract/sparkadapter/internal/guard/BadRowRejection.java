package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.Position;
import com.invaract.sparkadapter.internal.guard.RowCheck.Shown;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.Explanation;
import java.util.List;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Fails the task.
 *
 * @param preface the error's text up to its findings
 */
record BadRowRejection(
    String contract,
    String preface,
    String location,
    String field,
    String constraint,
    Position position,
    Shown shown)
    implements BadRowHandler {
  static final String FIX =
      "Correct the input or filter such rows out, and run the job again. If the value is right, change the contract.";

  private static final int MOST_CHARACTERS = 100;

  @Override
  public void broken(UTF8String value) {
    String text =
        value.substring(0, MOST_CHARACTERS) + (value.numChars() > MOST_CHARACTERS ? "..." : "");
    String actual =
        switch (shown) {
          case VALUE -> text;
          case SIZE -> "length " + text;
          case NULL -> "null";
          case NOTHING, ROW -> null;
        };
    String found =
        switch (shown) {
          case VALUE -> "has the value '" + text + "', which breaks " + constraint + ".";
          case SIZE -> "has a value of length " + text + ", which breaks " + constraint + ".";
          case NULL -> "has a null, which breaks " + constraint + ".";
          case ROW -> "breaks " + constraint + ".";
          case NOTHING ->
              "has a value that breaks "
                  + constraint
                  + ". It may be sensitive, so it is not shown.";
        };
    List<Violation> violations =
        List.of(
            Violation.of(
                    ViolationType.RUNTIME_DATA_QUALITY_VIOLATION,
                    (shown == Shown.ROW ? "A row " : "Output field '" + field + "' ") + found,
                    FIX)
                .withLocation(location)
                .withColumn(shown == Shown.ROW ? null : field)
                .withValues(constraint, actual)
                .withPosition(position));
    throw new ContractViolationException(
        preface.stripTrailing() + Explanation.of("", violations),
        VerificationResult.of(contract, violations),
        null);
  }

  @Override
  public String toString() {
    return field + " " + constraint;
  }
}
