package com.invaract.verification.spi.plan;

import com.invaract.contract.spi.Types;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a file writer does to a string as it stores it. */
public enum TextConversion {
  /** A partition directory can't be named after the empty string, so it gets the name for null. */
  EMPTY_TO_NULL,
  TRIM_LEADING,
  TRIM_TRAILING,
  TRIM_BOTH;

  private static final SqlFunction FUNCTION =
      new SqlFunction(Op.STORED_TEXT, "stored", Set.of(), null);

  /** The conversion that the expression applies to its argument; null if it applies none. */
  public static @Nullable TextConversion in(Expr expression) {
    return expression instanceof Expr.Call call && call.op() == Op.STORED_TEXT
        ? valueOf(call.options())
        : null;
  }

  /** The value that the job gave, if the expression converts one; else the expression. */
  public static Expr removedFrom(Expr expression) {
    return in(expression) == null ? expression : ((Expr.Call) expression).argument(0);
  }

  public Expr of(Expr text) {
    return new Expr.Call(FUNCTION, List.of(text), List.of(), Types.STRING, Set.of(), name());
  }

  /** The stored text. White space is every character up to the space, control characters too. */
  public @Nullable String apply(String text) {
    if (this == EMPTY_TO_NULL) {
      return text.isEmpty() ? null : text;
    }
    int start = 0;
    int end = text.length();
    while (this != TRIM_TRAILING && start < end && text.charAt(start) <= ' ') {
      start++;
    }
    while (this != TRIM_LEADING && start < end && text.charAt(end - 1) <= ' ') {
      end--;
    }
    return text.substring(start, end);
  }
}
