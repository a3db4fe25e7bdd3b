package com.invaract.verification.testing;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads expressions such as {@code (and (equal id r.id) (less 0 amount))}. A function is an {@link
 * Op} in lower case; {@code udf} is the job's own, and any other name is an unknown built-in one.
 * Literals are whole numbers, {@code 'words'}, {@code true} and {@code null}.
 */
final class PrefixNotation {
  private static final Set<Op> CONDITIONS =
      EnumSet.of(
          Op.AND,
          Op.OR,
          Op.NOT,
          Op.EQUAL,
          Op.NULL_SAFE_EQUAL,
          Op.LESS,
          Op.LESS_OR_EQUAL,
          Op.IN,
          Op.IS_NULL);
  private static final Set<Op> STRICT =
      EnumSet.of(
          Op.EQUAL,
          Op.LESS,
          Op.LESS_OR_EQUAL,
          Op.ADD,
          Op.SUBTRACT,
          Op.MULTIPLY,
          Op.CONCAT,
          Op.UPPER,
          Op.LOWER,
          Op.SHA2);

  private final List<Member> columns;

  PrefixNotation(List<Member> columns) {
    this.columns = columns;
  }

  Expr parse(String text) {
    return next(new ArrayDeque<>(List.of(text.replaceAll("[()]", " $0 ").strip().split(" +"))));
  }

  DataType typeOf(Expr value) {
    if (value instanceof Expr.Column column) {
      return columns.get(column.index()).type();
    }
    return value instanceof Expr.Literal literal ? literal.type() : ((Expr.Call) value).type();
  }

  private Expr next(Deque<String> tokens) {
    String token = tokens.pop();
    if (!token.equals("(")) {
      return atom(token);
    }
    String function = tokens.pop();
    List<Expr> arguments = new ArrayList<>();
    while (!tokens.getFirst().equals(")")) {
      arguments.add(next(tokens));
    }
    tokens.pop();
    return call(function, arguments);
  }

  private Expr atom(String token) {
    if (token.startsWith("'")) {
      return new Expr.Literal(token.substring(1, token.length() - 1), Types.STRING);
    }
    if (token.matches("-?\\d+")) {
      return new Expr.Literal(new BigDecimal(token), Types.LONG);
    }
    if (token.equals("true") || token.equals("null")) {
      return token.equals("true") ? Expr.TRUE : new Expr.Literal(null, Types.LONG);
    }
    List<String> names = columns.stream().map(Member::name).toList();
    int index =
        token.startsWith("r.") ? names.lastIndexOf(token.substring(2)) : names.indexOf(token);
    if (index < 0) {
      throw new IllegalArgumentException("no column " + token + " among " + names);
    }
    return new Expr.Column(index);
  }

  private Expr call(String function, List<Expr> arguments) {
    Op op =
        Stream.of(Op.values())
            .filter(each -> each.name().equalsIgnoreCase(function))
            .findFirst()
            .orElse(Op.OTHER);
    Set<CallProperty> traits =
        switch (function) {
          case "udf" -> Set.of(CallProperty.USER_DEFINED);
          case "file_name" -> Set.of(CallProperty.NAMES_FILE);
          case "random" -> Set.of(CallProperty.NON_DETERMINISTIC);
          case "count" -> Set.of(CallProperty.ACROSS_ROWS, CallProperty.NEVER_NULL);
          default ->
              STRICT.contains(op)
                  ? Set.of(CallProperty.STRICT, CallProperty.NULL_ONLY_FROM_NULL)
                  : Set.of();
        };
    DataType type =
        arguments.isEmpty() ? Types.STRING : typeOf(arguments.get(op == Op.CASE ? 1 : 0));
    return new Expr.Call(
        SqlFunction.named(op, function),
        arguments,
        List.of(),
        CONDITIONS.contains(op) ? Types.BOOLEAN : op == Op.COUNT ? Types.LONG : type,
        traits,
        "");
  }
}
