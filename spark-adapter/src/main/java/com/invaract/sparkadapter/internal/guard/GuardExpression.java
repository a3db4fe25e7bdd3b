package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.VariableValue;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates to {@code result}, after it has passed any non-null {@code breach} to the handler. The
 * constructor is public because Spark copies nodes through it.
 */
public final class GuardExpression extends Expression implements Serializable {
  private static final long serialVersionUID = 1;

  private final Expression breach;
  private final Expression result;
  private final BadRowHandler reaction;

  public GuardExpression(Expression breach, Expression result, BadRowHandler reaction) {
    this.breach = breach;
    this.result = result;
    this.reaction = reaction;
  }

  BadRowHandler reaction() {
    return reaction;
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    if (breach.eval(row) instanceof UTF8String value) {
      reaction.broken(value);
    }
    return result.eval(row);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode own) {
    Optional<List<VariableValue>> inputs = GeneratedJava.variables(breach, context);
    ExprCode value = breach.genCode(context);
    String check =
        "%s\nif (!%s) { %s.broken(%s); }"
            .formatted(
                value.code(),
                value.isNull(),
                context.addReferenceObj("reaction", reaction, BadRowHandler.class.getName()),
                value.value());
    ExprCode given = result.genCode(context);
    // The JVM compiles no method over 8000 bytes, which a few dozen checks in line would reach.
    String call =
        inputs.map(variables -> GeneratedJava.inOwnMethod(check, variables, context)).orElse(check);
    return new ExprCode(
        GeneratedJava.block(call).$plus(given.code()), given.isNull(), given.value());
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Scala.seq(List.of(breach, result));
  }

  @SuppressWarnings("MissingOverride") // It overrides under Scala 2.12, and the next under 2.13.
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new GuardExpression(children.head(), children.last(), reaction);
  }

  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> children) {
    return new GuardExpression(children.head(), children.last(), reaction);
  }

  @Override
  public DataType dataType() {
    return result.dataType();
  }

  @Override
  public boolean nullable() {
    return result.nullable();
  }

  @Override
  public boolean foldable() {
    return false;
  }

  @Override
  public String toString() {
    return "guard("
        + reaction
        + (result.equals(CatalystExpressions.TRUE) ? "" : ", " + result)
        + ")";
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? breach : index == 1 ? result : reaction;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof GuardExpression;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof GuardExpression guard
        && reaction.equals(guard.reaction)
        && breach.equals(guard.breach)
        && result.equals(guard.result);
  }

  @Override
  public int hashCode() {
    return Objects.hash(breach, result, reaction);
  }
}
