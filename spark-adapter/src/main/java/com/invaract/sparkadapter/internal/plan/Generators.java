package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.verification.internal.plan.Expr;
import com.invaract.verification.internal.plan.Op;
import com.invaract.verification.internal.plan.Routine;
import com.invaract.verification.internal.plan.Trait;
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
final class Generators {
  private static final Routine POSITION =
      new Routine(Op.OTHER, "position", Set.of(), new Routine.Limits(0, Integer.MAX_VALUE));

  private Generators() {}

  static List<Expr> columns(Generate generate, Expressions expressions, Scope input) {
    Expression generator = (Expression) generate.generator();
    List<Expr> arguments = expressions.all(generator.children(), input);
    List<Attribute> output = Scala.list(generate.generatorOutput());
    Routine routine = Routines.of(generator);
    List<Expr> columns = new ArrayList<>();
    for (int i = 0; i < output.size(); i++) {
      Attribute column = output.get(i);
      DataType type = SparkTypes.of(column.dataType());
      Set<Trait> traits = EnumSet.of(Trait.GENERATES);
      Routine made = routine;
      if (generator instanceof ExplodeBase explode && explode.position() && i == 0) {
        made = POSITION;
      } else if (generator instanceof ExplodeBase explode
          && explode.child().dataType() instanceof ArrayType) {
        made = new Routine(Op.ELEMENT, routine.id(), routine.names(), null);
      }
      if (Routines.isUserDefined(generator)) {
        traits.add(Trait.USER_DEFINED);
      } else if (!generate.outer() && generator instanceof ExplodeBase) {
        traits.add(column.nullable() ? Trait.SEES_A_ROW : Trait.NEVER_NULL);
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
    Trait presence = holdsNulls ? Trait.SEES_A_ROW : Trait.NEVER_NULL;
    Expr struct =
        new Expr.Call(
            Routine.named(Op.ELEMENT, "inline"),
            array,
            List.of(),
            SparkTypes.of(inline.elementSchema()),
            outer ? Set.of(Trait.GENERATES) : Set.of(Trait.GENERATES, presence),
            outer ? "outer" : "");
    return Expressions.field(struct, ordinal, type);
  }
}
