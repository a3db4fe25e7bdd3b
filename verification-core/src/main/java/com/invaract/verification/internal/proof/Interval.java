package com.invaract.verification.internal.proof;

import java.math.BigDecimal;

/** The numbers from {@code low} to {@code high}, both included; none when they are reversed. */
public record Interval(BigDecimal low, BigDecimal high) {
  static Interval of(long low, long high) {
    return new Interval(BigDecimal.valueOf(low), BigDecimal.valueOf(high));
  }

  static Interval at(BigDecimal point) {
    return new Interval(point, point);
  }

  public boolean isEmpty() {
    return low.compareTo(high) > 0;
  }

  boolean isPoint() {
    return low.compareTo(high) == 0;
  }

  public boolean contains(BigDecimal point) {
    return low.compareTo(point) <= 0 && point.compareTo(high) <= 0;
  }

  boolean contains(Interval other) {
    return contains(other.low) && contains(other.high);
  }

  public Interval meet(Interval other) {
    return new Interval(low.max(other.low), high.min(other.high));
  }

  Interval hull(Interval other) {
    return new Interval(low.min(other.low), high.max(other.high));
  }

  /** The greatest distance from zero. */
  BigDecimal magnitude() {
    return low.abs().max(high.abs());
  }
}
