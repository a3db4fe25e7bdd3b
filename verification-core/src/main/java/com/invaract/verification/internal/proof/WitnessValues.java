package com.invaract.verification.internal.proof;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Values that a column is expected to really take. One that breaks a constraint makes it violated
 * rather than unproved. No guarantee rests on them, so dropping them is always safe.
 *
 * @param literals the job's own constants
 * @param low the lower end of an input's declared range, carried to here
 * @param roots the sources of variation that the value depends on; a condition on one value says
 *     something about every other that shares a root with it
 * @param opaque whether a user-defined function or an opaque step feeds it
 * @param databaseText whether text that a database may compare by its own collation feeds it; this
 *     is never dropped
 */
record WitnessValues(
    Set<Object> literals,
    boolean nullLiteral,
    @Nullable BigDecimal low,
    @Nullable BigDecimal high,
    VariationSources roots,
    boolean opaque,
    boolean databaseText) {
  static final WitnessValues NONE = from(VariationSources.NONE, false);

  static final WitnessValues DATABASE_TEXT =
      new WitnessValues(Set.of(), false, null, null, VariationSources.NONE, false, true);

  static WitnessValues from(VariationSources roots, boolean opaque) {
    return new WitnessValues(Set.of(), false, null, null, roots, opaque, false);
  }

  /** What the operands depend on, without their witness values. */
  static WitnessValues behind(List<Value> operands) {
    WitnessValues all = NONE;
    for (Value operand : operands) {
      all = all.dependingOn(operand.witnesses());
    }
    return all;
  }

  boolean isEmpty() {
    return literals.isEmpty() && !nullLiteral && !hasEnds();
  }

  boolean hasEnds() {
    return low != null || high != null;
  }

  boolean sharesRoot(WitnessValues other) {
    return roots.overlap(other.roots);
  }

  WitnessValues dropped() {
    return isEmpty()
        ? this
        : new WitnessValues(Set.of(), false, null, null, roots, opaque, databaseText);
  }

  WitnessValues withLiterals(Set<Object> points, boolean isNull) {
    return new WitnessValues(points, isNull, low, high, roots, opaque, databaseText);
  }

  WitnessValues withEnds(@Nullable BigDecimal least, @Nullable BigDecimal most) {
    return new WitnessValues(literals, nullLiteral, least, most, roots, opaque, databaseText);
  }

  WitnessValues dependingOn(WitnessValues other) {
    VariationSources both = roots.with(other.roots);
    boolean anyOpaque = opaque || other.opaque;
    boolean anyText = databaseText || other.databaseText;
    return both == roots && anyOpaque == opaque && anyText == databaseText
        ? this
        : new WitnessValues(literals, nullLiteral, low, high, both, anyOpaque, anyText);
  }

  WitnessValues join(WitnessValues other) {
    boolean full = literals.size() > Domain.MOST_VALUES;
    return new WitnessValues(
        full ? literals : Domain.union(literals, other.literals),
        nullLiteral || other.nullLiteral,
        low == null ? other.low : low.min(requireNonNullElse(other.low, low)),
        high == null ? other.high : high.max(requireNonNullElse(other.high, high)),
        roots.with(other.roots),
        opaque || other.opaque,
        databaseText || other.databaseText);
  }

  /** What is left when only these values are possible. */
  WitnessValues within(Domain domain, boolean nullable) {
    if (isEmpty()) {
      return this;
    }
    Set<Object> kept = new HashSet<>(literals);
    kept.removeIf(point -> !domain.contains(point));
    Interval bounds = domain.interval();
    Interval carried =
        new Interval(requireNonNullElse(low, bounds.low()), requireNonNullElse(high, bounds.high()))
            .meet(bounds);
    boolean gone = domain.isEmpty() || carried.isEmpty();
    return new WitnessValues(
        kept,
        nullLiteral && nullable,
        gone || low == null ? null : carried.low(),
        gone || high == null ? null : carried.high(),
        roots,
        opaque,
        databaseText);
  }
}
