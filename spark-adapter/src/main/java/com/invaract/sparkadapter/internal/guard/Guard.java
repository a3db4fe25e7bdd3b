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
 * Gives {@code result}, after it has told the reaction of a {@code breach} that is not null. Spark
 * copies a node through its public constructor.
 */
public final class Guard extends Expression implements Serializable {
  private static final long serialVersionUID = 1;

  private final Expression breach;
  private final Expression result;
  private final Reaction reaction;

  public Guard(Expression breach, Expression result, Reaction reaction) {
    this.breach = breach;
    this.result = result;
    this.reaction = reaction;
  }

  Reaction reaction() {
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
    Optional<List<VariableValue>> inputs = Code.variables(breach, context);
    ExprCode value = breach.genCode(context);
    String check =
        "%s\nif (!%s) { %s.broken(%s); }"
            .formatted(
                value.code(),
                value.isNull(),
                context.addReferenceObj("reaction", reaction, Reaction.class.getName()),
                value.value());
    ExprCode given = result.genCode(context);
    // The JVM compiles no method over 8000 bytes, which a few dozen checks in line would reach.
    String call =
        inputs.map(variables -> Code.inOwnMethod(check, variables, context)).orElse(check);
    return new ExprCode(Code.block(call).$plus(given.code()), given.isNull(), given.value());
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Scala.seq(List.of(breach, result));
  }

  @SuppressWarnings("MissingOverride") // It overrides under Scala 2.12, and the next under 2.13.
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new Guard(children.head(), children.last(), reaction);
  }

  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> children) {
    return new Guard(children.head(), children.last(), reaction);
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
    return "guard(" + reaction + (result.equals(Terms.TRUE) ? "" : ", " + result) + ")";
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
    return other instanceof Guard;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Guard guard
        && reaction.equals(guard.reaction)
        && breach.equals(guard.breach)
        && result.equals(guard.result);
  }

  @Override
  public int hashCode() {
    return Objects.hash(breach, result, reaction);
  }
}
