package com.invaract.contract;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** A limit on bad rows: so many of them, or a percentage of all the rows of a write. */
public record Tolerance(BigDecimal amount, boolean isPercentage) {
  public static final Tolerance NONE = new Tolerance(BigDecimal.ZERO, false);

  public Tolerance {
    if (amount.signum() < 0) {
      throw new IllegalArgumentException("a tolerance can't be negative");
    }
    amount = amount.stripTrailingZeros();
    isPercentage = isPercentage && amount.signum() > 0;
  }

  /** The most bad rows that are allowed among so many rows. */
  public long limit(long rows) {
    BigDecimal limit =
        isPercentage ? amount.multiply(BigDecimal.valueOf(rows)).movePointLeft(2) : amount;
    return limit.min(BigDecimal.valueOf(Long.MAX_VALUE)).setScale(0, RoundingMode.DOWN).longValue();
  }

  /** As a contract spells it: {@code 10} or {@code 0.5%}. */
  @Override
  public String toString() {
    return amount.toPlainString() + (isPercentage ? "%" : "");
  }
}
