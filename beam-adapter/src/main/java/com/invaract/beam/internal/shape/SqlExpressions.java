package com.invaract.beam.internal.shape;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Translates as much of Calcite's expressions as the rules and a proof of "not null" need.
 *
 * @param locals the expressions of a program, which refer to one another by position
 */
record SqlExpressions(List<Member> columns, List<Reflected> locals, boolean isJoinCondition) {
  Expr translate(Reflected node) {
    String kind = node.call("getKind").as(Enum.class).name();
    return switch (kind) {
      case "LOCAL_REF" -> translate(locals.get(index(node)));
      case "INPUT_REF" -> new Expr.Column(index(node));
      case "FIELD_ACCESS" ->
          field(translate(node.call("getReferenceExpr")), index(node.call("getField")));
      case "LITERAL" ->
          node.call("isAlwaysTrue").isTrue() ? Expr.TRUE : Plans.unknown(Family.ANY, List.of());
      default -> call(kind, node);
    };
  }

  private Expr call(String kind, Reflected node) {
    List<Reflected> given =
        node.has("getOperands") ? node.call("getOperands").elements() : List.of();
    List<Expr> operands = given.stream().map(this::translate).toList();
    return switch (kind) {
      case "AND" -> Expr.and(operands);
      case "OR" -> test(Op.OR, operands);
      case "NOT" -> Expr.not(operands.get(0));
      case "IS_NULL" -> test(Op.IS_NULL, operands);
      case "IS_NOT_NULL" -> Expr.not(test(Op.IS_NULL, operands));
      case "EQUALS", "IS_NOT_DISTINCT_FROM" ->
          isJoinCondition
              ? Plans.sameKey(operands.get(0), operands.get(1))
              : comparison(kind, operands);
      case "NOT_EQUALS",
          "LESS_THAN",
          "LESS_THAN_OR_EQUAL",
          "GREATER_THAN",
          "GREATER_THAN_OR_EQUAL" ->
          comparison(kind, operands);
      // Calcite adds a cast that changes only whether the type is nullable.
      case "CAST" ->
          typeName(node).equals(typeName(given.get(0)))
              ? operands.get(0)
              : Plans.unknown(Family.ANY, operands);
      default -> Plans.unknown(Family.ANY, operands);
    };
  }

  /** It is true only where neither side is null. */
  private static Expr comparison(String kind, List<Expr> operands) {
    Set<CallProperty> known =
        kind.equals("IS_NOT_DISTINCT_FROM") ? Set.of() : Set.of(CallProperty.STRICT);
    return new Expr.Call(SqlFunction.of(Op.OTHER), operands, List.of(), Types.BOOLEAN, known, "");
  }

  private Expr field(Expr struct, int ordinal) {
    DataType type =
        struct instanceof Expr.Column column
            ? columns.get(column.index()).type()
            : struct instanceof Expr.Call call ? call.type() : Family.ANY;
    return type instanceof DataType.StructOf known
        ? Plans.field(struct, ordinal, known.members().get(ordinal).type())
        : Plans.unknown(Family.ANY, List.of(struct));
  }

  private static Expr test(Op op, List<Expr> operands) {
    return Expr.Call.of(op, Types.BOOLEAN, operands.toArray(Expr[]::new));
  }

  private static Optional<String> typeName(Reflected node) {
    return node.call("getType").text();
  }

  private static int index(Reflected node) {
    return node.call("getIndex").as(Integer.class);
  }
}
