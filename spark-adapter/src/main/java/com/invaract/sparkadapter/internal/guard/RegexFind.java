package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** {@code rlike} with a constant pattern, which is safe on text of any length. */
public final class RegexFind extends Expression implements Serializable {
  private static final long serialVersionUID = 1;

  private final Expression text;
  private final String regex;
  private transient @Nullable RowPatternSearch search;

  public RegexFind(Expression text, String regex) {
    this.text = text;
    this.regex = regex;
  }

  @Override
  public synchronized @Nullable Object eval(InternalRow row) {
    if (search == null) {
      search = new RowPatternSearch(regex);
    }
    return text.eval(row) instanceof UTF8String value ? search.finds(value) : null;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode own) {
    String type = RowPatternSearch.class.getName();
    String pattern = context.addReferenceObj("regex", regex, null);
    String field =
        context.addMutableState(
            type, "search", name -> "%s = new %s(%s);".formatted(name, type, pattern), false, true);
    ExprCode value = text.genCode(context);
    String finds =
        "boolean %s = !%s && %s.finds(%s);"
            .formatted(own.value(), value.isNull(), field, value.value());
    return new ExprCode(
        value.code().$plus(GeneratedJava.block(finds)), value.isNull(), own.value());
  }

  @Override
  public scala.collection.immutable.List<Expression> children() {
    return Scala.seq(List.of(text));
  }

  @SuppressWarnings("MissingOverride") // It overrides under Scala 2.12, and the next under 2.13.
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return new RegexFind(children.head(), regex);
  }

  @SuppressWarnings("MissingOverride")
  public Expression withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> children) {
    return new RegexFind(children.head(), regex);
  }

  @Override
  public boolean nullable() {
    return text.nullable();
  }

  @Override
  public DataType dataType() {
    return DataTypes.BooleanType;
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? text : regex;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof RegexFind;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RegexFind finds && regex.equals(finds.regex) && text.equals(finds.text);
  }

  @Override
  public int hashCode() {
    return Objects.hash(text, regex);
  }
}
