package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExplodeBase;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Inline;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.types.ArrayType;

/** The columns that a generator, such as {@code explode}, adds to each row. */
final class GeneratorTranslator {
  private static final SqlFunction POSITION =
      new SqlFunction(Op.OTHER, "position", Set.of(), new SqlFunction.Limits(0, Integer.MAX_VALUE));

  private GeneratorTranslator() {}

  static List<Expr> columns(
      Generate generate, ExpressionTranslator expressions, ColumnScope input) {
    Expression generator = (Expression) generate.generator();
    List<Expr> arguments = expressions.all(generator.children(), input);
    List<Attribute> output = Scala.list(generate.generatorOutput());
    SqlFunction routine = FunctionTable.of(generator);
    List<Expr> columns = new ArrayList<>();
    for (int i = 0; i < output.size(); i++) {
      Attribute column = output.get(i);
      DataType type = SparkTypes.of(column.dataType());
      Set<CallProperty> traits = EnumSet.of(CallProperty.GENERATES);
      SqlFunction made = routine;
      if (generator instanceof ExplodeBase explode && explode.position() && i == 0) {
        made = POSITION;
      } else if (generator instanceof ExplodeBase explode
          && explode.child().dataType() instanceof ArrayType) {
        made = new SqlFunction(Op.ELEMENT, routine.id(), routine.names(), null);
      }
      if (FunctionTable.isUserDefined(generator)) {
        traits.add(CallProperty.USER_DEFINED);
      } else if (!generate.outer() && generator instanceof ExplodeBase) {
        traits.add(column.nullable() ? CallProperty.SEES_A_ROW : CallProperty.NEVER_NULL);
      }
      String options = generate.outer() ? i + " outer" : Integer.toString(i);
      if (generator instanceof Inline inline) {
        columns.add(member(inline, arguments, generate.outer(), i, type));
      } else {
        columns.add(new Expr.Call(made, arguments, List.of(), type, traits, options));
      }
    }
    return columns;
  }

  private static Expr member(
      Inline inline, List<Expr> array, boolean outer, int ordinal, DataType type) {
    boolean holdsNulls = ((ArrayType) inline.child().dataType()).containsNull();
    CallProperty presence = holdsNulls ? CallProperty.SEES_A_ROW : CallProperty.NEVER_NULL;
    Expr struct =
        new Expr.Call(
            SqlFunction.named(Op.ELEMENT, "inline"),
            array,
            List.of(),
            SparkTypes.of(inline.elementSchema()),
            outer ? Set.of(CallProperty.GENERATES) : Set.of(CallProperty.GENERATES, presence),
            outer ? "outer" : "");
    return ExpressionTranslator.field(struct, ordinal, type);
  }
}
