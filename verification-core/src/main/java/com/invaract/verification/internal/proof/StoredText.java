package com.invaract.verification.internal.proof;

import com.invaract.verification.spi.plan.TextConversion;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Set;

/** What is known of a string once a file writer has stored it. */
final class StoredText {
  private StoredText() {}

  /** If {@code lenient}, a string counts as not empty unless the job's own logic empties it. */
  static Value of(Value given, TextConversion conversion, boolean lenient) {
    return conversion == TextConversion.EMPTY_TO_NULL
        ? emptyToNull(given, lenient)
        : trimmed(given, conversion);
  }

  private static Value emptyToNull(Value given, boolean lenient) {
    if (!given.domain().contains("")) {
      return given;
    }
    WitnessValues witnesses = given.witnesses();
    Domain rest = given.domain().meet(Domain.ofLength(Interval.of(1, Integer.MAX_VALUE)));
    boolean written = rest.isEmpty() || witnesses.literals().contains("");
    return Value.of(
        given.type(),
        given.nullable() || written || !lenient,
        rest,
        witnesses.withLiterals(witnesses.literals(), witnesses.nullLiteral() || written));
  }

  private static Value trimmed(Value given, TextConversion conversion) {
    Set<Object> listed = given.domain().values();
    WitnessValues witnesses = given.witnesses();
    return Value.of(
        given.type(),
        given.nullable(),
        listed == null
            ? Domain.ofLength(new Interval(BigDecimal.ZERO, given.domain().length().high()))
            : Domain.of(trimmed(listed, conversion)),
        witnesses.withLiterals(trimmed(witnesses.literals(), conversion), witnesses.nullLiteral()));
  }

  private static Set<Object> trimmed(Set<Object> texts, TextConversion conversion) {
    Set<Object> stored = new HashSet<>();
    texts.forEach(text -> stored.add(conversion.apply(text.toString())));
    return stored;
  }
}
