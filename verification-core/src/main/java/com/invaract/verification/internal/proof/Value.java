package com.invaract.verification.internal.proof;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of what a column or an expression can be.
 *
 * @param known the values of a struct's members where it is not null, or the one value of an
 *     array's elements; empty when only the type tells
 */
record Value(
    DataType type, boolean nullable, Domain domain, List<Value> known, WitnessValues witnesses) {
  Value {
    witnesses = witnesses.within(domain, nullable);
  }

  static Value of(DataType type, boolean nullable, Domain domain, WitnessValues witnesses) {
    return new Value(type, nullable, domain, List.of(), witnesses);
  }

  static Value any(DataType type, boolean nullable, WitnessValues witnesses) {
    return of(type, nullable || type.equals(Types.VOID), Domain.any(type), witnesses);
  }

  /** The value of a column that has no rows. */
  static Value nothing(DataType type) {
    return of(type, false, Domain.NONE, WitnessValues.NONE);
  }

  static Value literal(@Nullable Object value, DataType type) {
    Set<Object> points = value == null ? Set.of() : Set.of(NumberLine.point(value));
    boolean isNull = value == null;
    return of(type, isNull, Domain.of(points), WitnessValues.NONE.withLiterals(points, isNull));
  }

  static boolean anyNullable(List<Value> values) {
    for (Value value : values) {
      if (value.nullable) {
        return true;
      }
    }
    return false;
  }

  static boolean anyAlwaysNull(List<Value> values) {
    for (Value value : values) {
      if (value.domain.isEmpty()) {
        return true;
      }
    }
    return false;
  }

  boolean isImpossible() {
    return !nullable && domain.isEmpty();
  }

  Interval interval() {
    return domain.interval();
  }

  Value withNullable(boolean mayBeNull) {
    return mayBeNull == nullable ? this : new Value(type, mayBeNull, domain, known, witnesses);
  }

  Value withWitnesses(WitnessValues other) {
    return new Value(type, nullable, domain, known, other);
  }

  Value withParts(List<Value> parts) {
    return new Value(type, nullable, domain, parts, witnesses);
  }

  Value dependingOn(WitnessValues other) {
    return withWitnesses(witnesses.dependingOn(other));
  }

  Value meet(Domain other) {
    return new Value(type, nullable, domain.meet(other), known, witnesses);
  }

  /** A struct's members, or an array's element; none for any other type. */
  List<Value> parts() {
    if (!known.isEmpty()) {
      return known;
    }
    List<Value> parts = new ArrayList<>();
    if (type instanceof DataType.StructOf struct) {
      for (Member member : struct.members()) {
        parts.add(unknownPart(member.type(), member.nullable()));
      }
    } else if (type instanceof DataType.ArrayOf array) {
      parts.add(unknownPart(array.element(), true));
    }
    return parts;
  }

  private Value unknownPart(DataType partType, boolean mayBeNull) {
    return domain.isEmpty() ? nothing(partType) : any(partType, mayBeNull, witnesses.dropped());
  }

  /** The value that covers both this one and the other. */
  Value join(Value other) {
    boolean mayBeNull = nullable || other.nullable;
    WitnessValues either = witnesses.join(other.witnesses);
    if (domain.isEmpty() || other.domain.isEmpty()) {
      Value present = other.domain.isEmpty() ? this : other;
      return new Value(present.type, mayBeNull, present.domain, present.known, either);
    }
    List<Value> joined = new ArrayList<>(0);
    if (!known.isEmpty() || !other.known.isEmpty() || !type.equals(other.type)) {
      List<Value> mine = parts();
      List<Value> theirs = other.parts();
      for (int i = 0; i < mine.size(); i++) {
        Value part = mine.get(i);
        joined.add(part.join(i < theirs.size() ? theirs.get(i) : any(part.type, true, either)));
      }
    }
    return new Value(type, mayBeNull, domain.join(other.domain), joined, either);
  }
}
