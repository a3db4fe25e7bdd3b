package com.invaract.contract.internal.validate;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Constraint;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.RangeBound;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.Types;
import com.invaract.contract.spi.regex.SafePattern;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.PatternSyntaxException;

/** Checks that one field's constraints suit its type, and that some value can satisfy each. */
public record ConstraintChecks(Field field, String label, ProblemCollector faults) {
  /** Compiling takes time that grows with the square of the length. */
  private static final int LONGEST_REGEX = 20_000;

  /** What is wrong with a constraint other than {@code fieldRange}, on this field. */
  public static List<Problem> problems(Field field, Constraint constraint) {
    ProblemCollector faults = new ProblemCollector();
    new ConstraintChecks(field, "field " + Quoted.of(field.name()), faults)
        .check(constraint, Set.of(), Map.of());
    return faults.list();
  }

  /** Why {@code regex} can't be compiled, if it can't. */
  public static Optional<String> regexFault(String regex) {
    if (regex.length() > LONGEST_REGEX) {
      return Optional.of("the regular expression is longer than the limit of 20,000 characters");
    }
    try {
      SafePattern.compile(regex);
      return Optional.empty();
    } catch (PatternSyntaxException e) {
      return Optional.of(
          Quoted.of(regex) + " is not a regular expression: " + Quoted.bare(e.getDescription()));
    }
  }

  void check(Constraint constraint, Set<String> siblings, Map<String, Field> foldedSiblings) {
    Position at = constraint.position();
    if (constraint instanceof Constraint.Length length) {
      length(length);
    } else if (isContainer()) {
      error(at, "only a 'length' constraint suits its type");
    } else if (constraint instanceof Constraint.Equals equals) {
      value(equals.value(), at.of("value"));
    } else if (constraint instanceof Constraint.OneOf oneOf) {
      if (oneOf.values().isEmpty()) {
        error(at.of("values"), "'oneOf' has no 'values'");
      }
      oneOf.values().forEach(value -> value(value, at.of("values")));
    } else if (constraint instanceof Constraint.Regex regex) {
      regexFault(regex.regex()).ifPresent(fault -> error(at.of("regex"), fault));
      expectText("pattern", at);
    } else if (constraint instanceof Constraint.Range range) {
      range(bounds(range.bounds(), at), range);
    } else if (constraint instanceof Constraint.FieldRange range) {
      fieldRange(bounds(range.bounds(), at), at, siblings, foldedSiblings);
    }
  }

  private void value(String value, Position at) {
    if (!new TypeDomain(field.type()).holds(value)) {
      error(at, Quoted.of(value) + " is not a value of type " + field.type());
    }
  }

  private List<RangeBound> bounds(Constraint.Bounds bounds, Position at) {
    List<RangeBound> given = RangeBound.of(bounds);
    if (given.isEmpty()) {
      error(at, "a range needs one of 'gte', 'gt', 'lte' and 'lt'");
    }
    return given;
  }

  private void range(List<RangeBound> bounds, Constraint.Range range) {
    TypeDomain domain = new TypeDomain(field.type());
    List<RangeBound> unreadable = bounds.stream().filter(b -> !domain.isBound(b.value())).toList();
    for (RangeBound bound : unreadable) {
      error(
          range.position().of(bound.key()),
          Quoted.of(bound.value()) + " is not a valid bound for type " + field.type());
    }
    if (unreadable.isEmpty() && domain.isEmpty(bounds)) {
      error(range.position(), "nothing satisfies " + Quoted.bare(range.toString()));
    }
  }

  private void fieldRange(
      List<RangeBound> bounds, Position at, Set<String> siblings, Map<String, Field> folded) {
    for (RangeBound bound : bounds) {
      String name = bound.value();
      if (name.equals(field.name())) {
        error(at.of(bound.key()), "'fieldRange' names the field itself");
      } else if (!folded.containsKey(CaseSensitivity.IGNORE_CASE.key(name))) {
        error(
            at.of(bound.key()),
            "'fieldRange' names an unknown field %s; %s"
                .formatted(Quoted.of(name), NearestWord.advice(name, siblings)));
      }
      if (bound.isLower() && bounds.stream().anyMatch(other -> excludes(bound, other))) {
        error(at, "'fieldRange' asks for a value that is both above and below " + Quoted.of(name));
      }
    }
  }

  private static boolean excludes(RangeBound lower, RangeBound other) {
    return !other.isLower()
        && other.value().equals(lower.value())
        && !(lower.isInclusive() && other.isInclusive());
  }

  private void length(Constraint.Length length) {
    int min = requireNonNullElse(length.min(), 0);
    int max = requireNonNullElse(length.max(), Integer.MAX_VALUE);
    int exact = requireNonNullElse(length.exact(), min);
    if (length.exact() == null && length.min() == null && length.max() == null) {
      error(length.position(), "'length' needs one of 'exact', 'min' and 'max'");
    } else if (min < 0 || max < 0 || exact < 0) {
      error(length.position(), "a length can't be negative");
    } else if (exact < min || exact > max) {
      error(length.position(), "nothing satisfies " + length);
    } else if (is(Family.STRUCT)) {
      error(length.position(), "a struct has no length");
    } else {
      expectText("length", length.position());
    }
  }

  private void expectText(String constraint, Position at) {
    if (is(Family.NUMBER) || is(Family.DATETIME) || field.type().equals(Types.BOOLEAN)) {
      faults.warning(
          at, label + ": '" + constraint + "' is meant for text, not for type " + field.type());
    }
  }

  private boolean isContainer() {
    return is(Family.ARRAY) || is(Family.MAP) || is(Family.STRUCT);
  }

  private boolean is(Family family) {
    return Types.accepts(family, field.type(), CaseSensitivity.EXACT);
  }

  private void error(Position at, String message) {
    faults.error(at, label + ": " + message);
  }
}
