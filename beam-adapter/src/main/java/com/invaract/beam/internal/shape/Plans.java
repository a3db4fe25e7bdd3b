package com.invaract.beam.internal.shape;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SqlFunction;
import com.invaract.verification.spi.plan.Step;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Small parts of a plan that schema transforms and Beam SQL both need. */
final class Plans {
  private Plans() {}

  /** A value of which only the operands are known. It proves nothing, and holds no literal. */
  static Expr unknown(DataType type, List<Expr> operands) {
    return new Expr.Call(SqlFunction.of(Op.OTHER), operands, List.of(), type, Set.of(), "");
  }

  static Expr field(Expr struct, int ordinal, DataType type) {
    return new Expr.Call(
        SqlFunction.of(Op.FIELD),
        List.of(struct),
        List.of(),
        type,
        Set.of(),
        String.valueOf(ordinal));
  }

  /** Beam joins by grouping, so a null key matches another. */
  static Expr sameKey(Expr left, Expr right) {
    return Expr.Call.of(Op.NULL_SAFE_EQUAL, Types.BOOLEAN, left, right);
  }

  static List<Expr> allColumns(Rel rel) {
    return IntStream.range(0, rel.width()).<Expr>mapToObj(Expr.Column::new).toList();
  }

  /** The first columns of the rows, under these names. */
  static Rel renamed(Rel rows, List<Member> columns) {
    return new Rel(
        new Step.Project(allColumns(rows).subList(0, columns.size())), List.of(rows), columns);
  }

  /** Rows that are made from these in a way that no rule looks at. */
  static Rel regrouped(Rel rows, List<Member> columns) {
    return new Rel(new Step.Opaque("a schema transform"), List.of(rows), columns);
  }

  static Rel join(Step.JoinKind kind, Expr condition, Rel left, Rel right) {
    return new Rel(
        new Step.Join(kind, condition, false),
        List.of(left, right),
        Stream.concat(left.columns().stream(), right.columns().stream()).toList());
  }
}
