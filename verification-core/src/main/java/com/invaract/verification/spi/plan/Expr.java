package com.invaract.verification.spi.plan;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value that a step computes for each row. It refers to earlier steps only by column. */
public sealed interface Expr {
  Expr TRUE = new Literal(true, Types.BOOLEAN);

  /** The values that this one is computed from: a call's arguments or a subquery's correlation. */
  List<Expr> operands();

  /** Every expression directly under this one: the operands, then a call's steering keys. */
  List<Expr> children();

  /** An expression with nothing under it. */
  sealed interface Atom extends Expr {
    @Override
    default List<Expr> operands() {
      return List.of();
    }

    @Override
    default List<Expr> children() {
      return List.of();
    }
  }

  /** A column of the step's input. A join numbers its left input's columns, then its right's. */
  record Column(int index) implements Atom {}

  /** A column of the query around a subquery. */
  record Outer(Slot slot) implements Atom {}

  /**
   * A constant.
   *
   * @param value a {@code Boolean}, a {@code String}, a {@code Double} for either floating type, or
   *     a {@code BigDecimal} for other numbers, a date's days and a timestamp's microseconds
   */
  record Literal(@Nullable Object value, DataType type) implements Atom {}

  /**
   * A lambda's parameter, which takes its values from the elements of {@code over}. Those
   * expressions are also arguments of the call that the lambda is given to.
   *
   * @param isElement whether it is an array's element, unchanged
   */
  record Parameter(int ordinal, List<Expr> over, boolean isElement, DataType type)
      implements Atom {}

  /**
   * The result of another plan.
   *
   * @param correlation the values of this row that the plan refers to
   */
  record Subquery(Use use, Rel plan, List<Expr> correlation) implements Expr {
    @Override
    public List<Expr> operands() {
      return correlation;
    }

    @Override
    public List<Expr> children() {
      return correlation;
    }
  }

  /** What is taken from a subquery. */
  enum Use {
    /** The value in its one row, or null. */
    SCALAR,
    /** Whether it has a row. */
    EXISTS,
    /** All of its rows. */
    ROWS
  }

  /**
   * A function applied to arguments.
   *
   * @param steering what picks or orders the rows that an aggregate or window function sees
   * @param options settings that aren't expressions, such as a window's frame
   * @param carried columns of earlier statements whose value it returns, as a session variable
   *     does. They matter only for sensitivity tags
   */
  record Call(
      SqlFunction routine,
      List<Expr> arguments,
      List<Expr> steering,
      DataType type,
      Set<CallProperty> traits,
      String options,
      List<Slot> carried)
      implements Expr {
    public Call {
      int arity = routine.op().arity();
      if (arity != Op.ANY_ARITY && arity != arguments.size()) {
        throw new IllegalArgumentException(
            "%s takes %s arguments, not %s".formatted(routine.op(), arity, arguments.size()));
      }
    }

    public Call(
        SqlFunction routine,
        List<Expr> arguments,
        List<Expr> steering,
        DataType type,
        Set<CallProperty> traits,
        String options) {
      this(routine, arguments, steering, type, traits, options, List.of());
    }

    public static Call of(Op op, DataType type, Expr... arguments) {
      return new Call(SqlFunction.of(op), List.of(arguments), List.of(), type, Set.of(), "");
    }

    @Override
    public List<Expr> operands() {
      return arguments;
    }

    @Override
    public List<Expr> children() {
      return steering.isEmpty()
          ? arguments
          : Stream.concat(arguments.stream(), steering.stream()).toList();
    }

    public Op op() {
      return routine.op();
    }

    public Expr argument(int index) {
      return arguments.get(index);
    }

    public boolean is(CallProperty property) {
      return traits.contains(property);
    }
  }

  static Expr not(Expr condition) {
    return Call.of(Op.NOT, Types.BOOLEAN, condition);
  }

  static Expr and(List<Expr> conditions) {
    return Call.of(Op.AND, Types.BOOLEAN, conditions.toArray(new Expr[0]));
  }

  /** The ordinal of the member that a {@link Op#FIELD} call takes. */
  static int ordinal(Call field) {
    return Integer.parseInt(field.options());
  }

  /**
   * Where each member of an {@link Op#UPDATE_FIELDS} call comes from: the ordinal of a member that
   * is kept, or minus the index of the argument that sets it.
   */
  static int[] memberSources(Call update) {
    return Arrays.stream(update.options().split(" ")).mapToInt(Integer::parseInt).toArray();
  }
}
