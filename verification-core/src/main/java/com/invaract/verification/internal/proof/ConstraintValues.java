package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Booleans;
import com.invaract.contract.spi.ConstraintLiterals;
import com.invaract.contract.spi.Types;
import java.math.BigDecimal;
import java.util.Optional;

/** Turns the text of a constraint's value or bound into the value that the prover holds. */
public final class ConstraintValues {
  private ConstraintValues() {}

  /** Empty when the text is no value of this type, or the type has none that text can name. */
  public static Optional<Object> point(String text, DataType type) {
    if (type.equals(Types.STRING)) {
      return Optional.of(text);
    }
    if (type.equals(Types.BOOLEAN)) {
      return Booleans.parse(text).map(NumberLine::point);
    }
    Optional<BigDecimal> ordinal =
        type instanceof DataType.Family ? Optional.empty() : ConstraintLiterals.ordinal(text, type);
    if (!NumberLine.isFloating(type)) {
      return ordinal.map(NumberLine::point);
    }
    // A float is rounded once, from the text, and not by way of a double.
    return ordinal
        .map(String::valueOf)
        .or(() -> ConstraintLiterals.nonFinite(text).map(String::valueOf))
        .map(
            number ->
                type.equals(Types.FLOAT) ? Float.parseFloat(number) : Double.parseDouble(number))
        .map(NumberLine::point);
  }
}
