package com.invaract.verification.spi.plan;

import com.invaract.contract.DataType.Member;
import java.util.List;
import java.util.Optional;

/** Turns a contract's condition, in the engine's SQL, into an expression over a write's rows. */
@FunctionalInterface
public interface ConditionTranslator {
  /** For rows of which too little is known, and for an engine without SQL. */
  ConditionTranslator NONE = (sql, columns) -> Optional.empty();

  /**
   * Empty when the condition can't be seen into.
   *
   * @param columns those of the write's rows, then any others that the condition may name
   * @throws InvalidConditionException when it is no deterministic condition on one such row
   */
  Optional<Expr> translate(String sql, List<Member> columns);

  /** Its message says what is wrong with a condition, as a sentence without its subject. */
  final class InvalidConditionException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public InvalidConditionException(String message) {
      super(message);
    }
  }
}
