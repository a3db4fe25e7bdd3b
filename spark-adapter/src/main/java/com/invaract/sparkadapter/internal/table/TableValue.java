package com.invaract.sparkadapter.internal.table;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;

/**
 * A value that the table or its database computes from the children, in a way that Spark can't
 * repeat. It only describes a write, and is never part of a plan that runs.
 */
public final class TableValue extends Expression {
  private final List<Expression> sources;
  private final DataType type;
  private final boolean mayBeNull;

  public TableValue(List<? extends Expression> sources, DataType type, boolean mayBeNull) {
    this.sources = List.copyOf(sources);
    this.type = type;
    this.mayBeNull = mayBeNull;
  }

  @Override
  public Object eval(InternalRow row) {
    throw new UnsupportedOperationException("only the table can compute this value");
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode own) {
    throw new UnsupportedOperationException("only the table can compute this value");
  }

  /** Returns false, so that the guard never evaluates it. */
  @Override
  public boolean deterministic() {
    return false;
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Scala.seq(sources);
  }

  @SuppressWarnings("MissingOverride") // It overrides under Scala 2.12, and the next under 2.13.
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new TableValue(Scala.list(children), type, mayBeNull);
  }

  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> children) {
    return new TableValue(Scala.list(children), type, mayBeNull);
  }

  @Override
  public DataType dataType() {
    return type;
  }

  @Override
  public boolean nullable() {
    return mayBeNull;
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? children() : index == 1 ? type : mayBeNull;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof TableValue;
  }
}
