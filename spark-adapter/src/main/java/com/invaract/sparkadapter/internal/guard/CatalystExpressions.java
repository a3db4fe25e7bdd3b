package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.objects.MapObjects$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Builds resolved Catalyst expressions. */
final class CatalystExpressions {
  static final Expression TRUE = Literal.create(true, DataTypes.BooleanType);

  private CatalystExpressions() {}

  /** Joins the conditions with AND in a balanced tree, because Spark recurses on it. */
  static Expression all(List<Expression> conditions) {
    int size = conditions.size();
    if (size < 2) {
      return size == 0 ? TRUE : conditions.get(0);
    }
    return new And(all(conditions.subList(0, size / 2)), all(conditions.subList(size / 2, size)));
  }

  static Expression number(int number) {
    return Literal.create(number, DataTypes.IntegerType);
  }

  static Expression text(@Nullable String text) {
    return Literal.create(text, DataTypes.StringType);
  }

  /** Gives null where the value doesn't fit, in ANSI mode too. */
  static Expression cast(Expression value, DataType type) {
    return value.dataType().equals(type)
        ? value
        : new Cast(
            value, type, Option.apply(SQLConf.get().sessionLocalTimeZone()), EvalMode.LEGACY());
  }

  static Expression member(Expression struct, int ordinal) {
    return new GetStructField(
        struct, ordinal, Option.apply(((StructType) struct.dataType()).fields()[ordinal].name()));
  }

  /** Unlike SQL's {@code transform}, this generates code. */
  static Expression mapped(Expression array, UnaryOperator<Expression> function) {
    ArrayType type = (ArrayType) array.dataType();
    return MapObjects$.MODULE$.apply(
        function::apply, array, type.elementType(), type.containsNull(), Option.empty());
  }

  /** Computes a value once, however often {@code use} names it. This generates no code. */
  static Expression once(Expression value, UnaryOperator<Expression> use) {
    NamedLambdaVariable variable =
        new NamedLambdaVariable(
            "value",
            value.dataType(),
            value.nullable(),
            NamedExpression.newExprId(),
            new AtomicReference<>());
    Expression used =
        new ArrayTransform(
            new CreateArray(Scala.seq(List.of(value))),
            new LambdaFunction(use.apply(variable), Scala.seq(List.of(variable)), false));
    Expression result = new GetArrayItem(used, number(0), false);
    return value.nullable() ? result : new KnownNotNull(result);
  }

  /** Stands for a value until it is replaced. */
  static Attribute placeholder(String name, DataType type) {
    return new AttributeReference(
        name, type, true, Metadata.empty(), NamedExpression.newExprId(), Scala.seq(List.of()));
  }

  /** The rows with one more column, which comes last. */
  static LogicalPlan withColumn(LogicalPlan rows, Expression value, String name) {
    List<NamedExpression> columns = new ArrayList<>(Scala.list(rows.output()));
    columns.add(ColumnExpressions.alias(value, name));
    return new Project(Scala.seq(columns), rows);
  }

  static LogicalPlan project(List<RowChecks.Value> columns, LogicalPlan rows) {
    return new Project(
        Scala.seq(
            columns.stream()
                .map(column -> ColumnExpressions.alias(column.expression(), column.name()))
                .toList()),
        rows);
  }

  /** These columns, each of which may be null. */
  static StructType schema(List<RowChecks.Value> columns) {
    return new StructType(
        columns.stream()
            .map(
                column ->
                    DataTypes.createStructField(
                        column.name(), column.expression().dataType().asNullable(), true))
            .toArray(StructField[]::new));
  }
}
