package com.invaract.verification.internal.rules;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Decimal;
import com.invaract.contract.Rule;
import com.invaract.contract.spi.Types;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.InsertedCast;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.Map;

/** {@code forbid_lossy_cast}: no cast that the write itself inserts can drop digits or time. */
record LossyCasts(Rule rule) implements RuleCheck {
  private static final List<DataType> INTEGERS =
      List.of(Types.BYTE, Types.SHORT, Types.INTEGER, Types.LONG);
  private static final List<Integer> INTEGER_DIGITS = List.of(3, 5, 10, 19);

  /** The decimal digits that come back unchanged from each floating-point type. */
  private static final Map<DataType, Integer> EXACT_DIGITS =
      Map.of(Types.FLOAT, 6, Types.DOUBLE, 15);

  @Override
  public void check(MatchedWrite matched, Findings findings) {
    Write write = matched.write();
    boolean assigns = write.operation() == Operation.MERGE || write.operation() == Operation.UPDATE;
    if (assigns && RuleSupport.clauses(rule, write, findings).isEmpty()) {
      return;
    }
    for (InsertedCast cast : write.casts().get()) {
      if (isLossy(cast.from(), cast.to())) {
        String column = String.join(".", cast.path());
        Violation violation =
            Violation.of(
                ViolationType.RULE_LOSSY_CAST_VIOLATION,
                "The write casts a %s to %s to store it in '%s', which can drop %s."
                    .formatted(
                        cast.from(),
                        cast.to(),
                        column,
                        isNumber(cast.to()) ? "digits" : "part of the value"),
                "Give the table's column a type that holds every %s. If the loss is meant, cast the value to %s in the job."
                    .formatted(cast.from(), cast.to()));
        findings.add(
            RuleSupport.located(violation, rule, write)
                .withColumn(column)
                .withValues(cast.to().toString(), cast.from().toString()));
      }
    }
  }

  static boolean isLossy(DataType from, DataType to) {
    if (from.equals(to)) {
      return false;
    }
    if (isNumber(from) && isNumber(to)) {
      return !holds(to, from);
    }
    if (isTimestamp(from)) {
      return !isTimestamp(to) && !to.equals(Types.STRING);
    }
    if (from.equals(Types.STRING)) {
      return isNumber(to) || to.equals(Types.DATE);
    }
    if (isInterval(from) && isInterval(to)) {
      return finestUnit(to) < finestUnit(from);
    }
    return isNumber(from) && to.equals(Types.BOOLEAN);
  }

  private static boolean holds(DataType wide, DataType narrow) {
    if (EXACT_DIGITS.containsKey(narrow)) {
      return wide.equals(Types.DOUBLE);
    }
    if (INTEGERS.contains(wide) && INTEGERS.contains(narrow)) {
      return INTEGERS.indexOf(wide) > INTEGERS.indexOf(narrow);
    }
    Decimal given = asDecimal(narrow);
    Integer exactDigits = EXACT_DIGITS.get(wide);
    if (exactDigits != null) {
      return given.precision() <= exactDigits;
    }
    Decimal room = asDecimal(wide);
    // An integer type holds only some of the numbers that are as long as its largest.
    int wholeDigits = room.precision() - room.scale() - (INTEGERS.contains(wide) ? 1 : 0);
    return given.scale() <= room.scale() && given.precision() - given.scale() <= wholeDigits;
  }

  private static Decimal asDecimal(DataType exact) {
    return exact instanceof Decimal decimal
        ? decimal
        : new Decimal(INTEGER_DIGITS.get(INTEGERS.indexOf(exact)), 0);
  }

  private static boolean isNumber(DataType type) {
    return type instanceof Decimal || INTEGERS.contains(type) || EXACT_DIGITS.containsKey(type);
  }

  private static boolean isTimestamp(DataType type) {
    return type.toString().startsWith("timestamp");
  }

  private static boolean isInterval(DataType type) {
    return type.toString().startsWith("interval ");
  }

  private static int finestUnit(DataType interval) {
    String name = interval.toString();
    return List.of("year", "month", "day", "hour", "minute", "second")
        .indexOf(name.substring(name.lastIndexOf(' ') + 1));
  }
}
