package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.facts.OverwriteBounds;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.types.DataTypes;

/**
 * Finds the columns that an overwrite's filter, resolved or not, holds to some values or a range.
 */
public final class FilterBounds {
  /** A bound on the result of one of these is a bound on the column that it is given. */
  private static final Set<String> COARSENING =
      Set.of(
          "date",
          "to_date",
          "timestamp",
          "to_timestamp",
          "string",
          "int",
          "bigint",
          "year",
          "month",
          "day",
          "dayofmonth",
          "hour",
          "trunc",
          "date_trunc",
          "date_format",
          "substr",
          "substring",
          "left",
          "lower",
          "upper",
          "trim");

  private static final Set<String> CLOCKS = Set.of("current_date", "current_timestamp");

  /** With a side of its own for each limit, {@code a < 1 OR a >= 1} has none. */
  private record Limit(String column, boolean isUpper) {}

  private FilterBounds() {}

  public static OverwriteBounds of(Expression filter) {
    return () -> limits(filter, true).stream().map(Limit::column).distinct().toList();
  }

  /** A filter that can't be parsed bounds nothing. */
  public static OverwriteBounds of(String filter, SparkSession session) {
    return () -> {
      try {
        return of(session.sessionState().sqlParser().parseExpression(filter)).columns();
      } catch (ParseException unreadable) {
        return List.of();
      }
    };
  }

  /** The limits on the rows for which the condition has this value. */
  private static Set<Limit> limits(Expression condition, boolean value) {
    if (condition instanceof Not not) {
      return limits(not.child(), !value);
    }
    List<Expression> operands = operands(condition);
    if (condition instanceof And || condition instanceof Or) {
      Set<Limit> limits = new LinkedHashSet<>(limits(operands.get(0), value));
      if ((condition instanceof And) == value) {
        limits.addAll(limits(operands.get(1), value));
      } else {
        limits.retainAll(limits(operands.get(1), value));
      }
      return limits;
    }
    if (operands.isEmpty()) {
      return bothSides(column(condition));
    }
    String test = name(condition);
    Optional<String> first = columnAmongConstants(operands.get(0), operands);
    Optional<String> either =
        first.or(() -> columnAmongConstants(operands.get(operands.size() - 1), operands));
    return switch (test) {
      case "=", "==", "<=>" -> value ? bothSides(either) : Set.of();
      case "<", "<=", ">", ">=" -> {
        boolean isUpper = (test.startsWith("<") == first.isPresent()) == value;
        yield either.map(column -> Set.of(new Limit(column, isUpper))).orElse(Set.of());
      }
      case "in", "between", "isnull" -> value ? bothSides(first) : Set.of();
      case "like", "startswith" ->
          value && hasPrefix(operands.get(1)) ? bothSides(first) : Set.of();
      default -> Set.of();
    };
  }

  private static Set<Limit> bothSides(Optional<String> column) {
    return column
        .map(name -> Set.of(new Limit(name, false), new Limit(name, true)))
        .orElse(Set.of());
  }

  private static boolean hasPrefix(Expression pattern) {
    return pattern instanceof Literal text && String.valueOf(text.value()).matches("(?s)[^%_].*");
  }

  /** The column of {@code candidate}, if it is the only one of the operands that varies. */
  private static Optional<String> columnAmongConstants(
      Expression candidate, List<Expression> operands) {
    return operands.stream().filter(FilterBounds::varies).count() == 1
        ? column(candidate)
        : Optional.empty();
  }

  private static Optional<String> column(Expression value) {
    if (value instanceof Attribute attribute) {
      String name =
          attribute instanceof UnresolvedAttribute typed
              ? String.join(".", Scala.list(typed.nameParts()))
              : attribute.name();
      return varies(value) ? Optional.of(name) : Optional.empty();
    }
    if (value instanceof GetStructField member) {
      return column(member.child()).map(struct -> struct + "." + member.extractFieldName());
    }
    boolean coarsens =
        value instanceof Cast cast
            ? !cast.dataType().equals(DataTypes.BooleanType)
            : COARSENING.contains(name(value));
    List<Expression> varying = new ArrayList<>(operands(value));
    varying.removeIf(operand -> !varies(operand));
    return coarsens && varying.size() == 1 ? column(varying.get(0)) : Optional.empty();
  }

  private static boolean varies(Expression value) {
    return value instanceof Attribute column
        ? !(column instanceof UnresolvedAttribute
            && CLOCKS.contains(column.name().toLowerCase(Locale.ROOT)))
        : operands(value).stream().anyMatch(FilterBounds::varies);
  }

  private static List<Expression> operands(Expression call) {
    return Scala.list(
        call instanceof InheritAnalysisRules function ? function.parameters() : call.children());
  }

  private static String name(Expression call) {
    if (call instanceof UnresolvedFunction function) {
      return function.nameParts().last().toLowerCase(Locale.ROOT);
    }
    return call instanceof BinaryComparison comparison
        ? comparison.symbol()
        : call.prettyName().toLowerCase(Locale.ROOT);
  }
}
