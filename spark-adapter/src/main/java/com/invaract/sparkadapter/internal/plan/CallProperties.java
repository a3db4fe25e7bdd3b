package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.verification.spi.plan.CallProperty;
import com.invaract.verification.spi.plan.Op;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.BinaryArithmetic;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.ElementAt;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetArrayItem;
import org.apache.spark.sql.catalyst.expressions.InSubquery;
import org.apache.spark.sql.catalyst.expressions.LeafExpression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.expressions.objects.AssertNotNull;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.catalyst.util.CharVarcharCodegenUtils;

/** Reads a call's properties, such as nullability and determinism, from Spark's expression. */
final class CallProperties {
  /** Functions that Spark calls deterministic, since they are fixed within one run. */
  private static final Set<String> CLOCKS =
      Set.of("currenttimestamp", "now", "currentdate", "localtimestamp", "currentbatchtimestamp");

  /** Aggregates that Spark calls nullable only because a group could be empty. */
  private static final Set<Op> NULL_WHEN_EMPTY = EnumSet.of(Op.PICK, Op.MIN, Op.MAX);

  /** The operations whose nullability the prover derives from their arguments alone. */
  private static final Set<Op> UNDERSTOOD = EnumSet.range(Op.AND, Op.CEILING);

  private static final Set<Op> FOLLOW_COLLATION =
      EnumSet.of(Op.CAST, Op.UPPER, Op.LOWER, Op.MIN, Op.MAX);

  private CallProperties() {}

  static Set<CallProperty> of(Expression call, Op op) {
    Set<CallProperty> traits = origin(call);
    if (FunctionTable.isStrict(call)) {
      traits.add(CallProperty.STRICT);
    }
    if (call instanceof InSubquery in && in.values().size() == 1) {
      traits.add(CallProperty.REJECTS_NULL);
    }
    addCollation(call, op, traits);
    if (call instanceof StaticInvoke invoke
        && invoke.staticObject() == CharVarcharCodegenUtils.class) {
      traits.addAll(
          Set.of(CallProperty.WIDENS, CallProperty.STRICT, CallProperty.NULL_ONLY_FROM_NULL));
      if (invoke.functionName().equals("varcharTypeWriteSideCheck")) {
        traits.add(CallProperty.LIMITS_LENGTH);
      }
    } else if (call instanceof Cast cast) {
      addMode(cast.evalMode(), traits);
      Conversions.addTraits(cast, traits);
    } else if (call instanceof BinaryArithmetic arithmetic) {
      addMode(arithmetic.evalMode(), traits);
    } else if ((call instanceof UnaryMinus minus && minus.failOnError())
        || (call instanceof Abs abs && abs.failOnError())) {
      traits.add(CallProperty.FAILS_ON_ERROR);
    } else if (call instanceof AssertNotNull) {
      traits.add(CallProperty.NEVER_NULL);
    } else if (!UNDERSTOOD.contains(op)) {
      addNulls(call, traits);
    }
    return traits;
  }

  static Set<CallProperty> ofAggregate(Expression function, Op op, boolean seesARow) {
    Set<CallProperty> traits = origin(function);
    traits.add(CallProperty.ACROSS_ROWS);
    if (function instanceof RowNumber) {
      traits.add(CallProperty.NUMBERS_ROWS);
    }
    addCollation(function, op, traits);
    if (seesARow) {
      traits.add(CallProperty.SEES_A_ROW);
    }
    if (function instanceof Sum sum) {
      addMode(PlanShim.evalMode(sum), traits);
    } else if (function instanceof Average average) {
      addMode(average.evalMode(), traits);
    } else if (op != Op.SHIFT && !NULL_WHEN_EMPTY.contains(op) && !function.nullable()) {
      traits.add(CallProperty.NEVER_NULL);
    }
    return traits;
  }

  static Set<CallProperty> origin(Expression call) {
    Set<CallProperty> traits = EnumSet.noneOf(CallProperty.class);
    boolean userDefined = FunctionTable.isUserDefined(call);
    if (userDefined) {
      traits.add(CallProperty.USER_DEFINED);
    }
    if (call instanceof LeafExpression && CLOCKS.contains(FunctionTable.of(call).id())) {
      traits.addAll(Set.of(CallProperty.CLOCK, CallProperty.NON_DETERMINISTIC));
    }
    if (call instanceof Nondeterministic || (userDefined && !call.deterministic())) {
      traits.add(CallProperty.NON_DETERMINISTIC);
    }
    return traits;
  }

  /** Types here name no collation, so calls under two collations look the same. */
  private static void addCollation(Expression call, Op op, Set<CallProperty> traits) {
    if (FOLLOW_COLLATION.contains(op) && PlanShim.isCollated(call.dataType())) {
      traits.addAll(Set.of(CallProperty.COLLATED, CallProperty.UNREPEATABLE));
    }
  }

  private static void addMode(scala.Enumeration.Value mode, Set<CallProperty> traits) {
    if (mode.equals(EvalMode.ANSI())) {
      traits.add(CallProperty.FAILS_ON_ERROR);
    } else if (mode.equals(EvalMode.TRY())) {
      traits.add(CallProperty.NULL_ON_ERROR);
    }
  }

  /**
   * Spark's nullable flag also reflects the arguments, so it is read on a copy with non-null ones.
   */
  private static void addNulls(Expression call, Set<CallProperty> traits) {
    if (FunctionTable.keepsNonNull(call)) {
      traits.add(CallProperty.NULL_ONLY_FROM_NULL);
    } else if (call instanceof InSubquery || FunctionTable.hidesNulls(call)) {
      return;
    } else if (!isNullable(call, false)) {
      // In ANSI mode Spark's flag for an array's element overlooks a null array or index.
      boolean passesNulls =
          FunctionTable.isStrict(call) || call instanceof GetArrayItem || call instanceof ElementAt;
      traits.add(
          passesNulls || isNullable(call, true)
              ? CallProperty.NULL_ONLY_FROM_NULL
              : CallProperty.NEVER_NULL);
    }
  }

  private static boolean isNullable(Expression call, boolean nullableArguments) {
    List<Expression> placeholders = new ArrayList<>();
    try {
      for (Expression child : Scala.list(call.children())) {
        placeholders.add(
            child instanceof Literal
                ? child
                : new BoundReference(0, child.dataType(), nullableArguments));
      }
      return call.withNewChildren(Scala.seq(placeholders)).nullable();
    } catch (Exception needsItsOwnArguments) {
      return true;
    }
  }

  /** The call's plain settings, such as the escape character of a LIKE, as text. */
  static String options(Expression call) {
    if (FunctionTable.isUserDefined(call)) {
      return "";
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < call.productArity(); i++) {
      Object setting = call.productElement(i);
      if (setting instanceof scala.collection.Map<?, ?> map) {
        Map<String, String> sorted = new TreeMap<>();
        Scala.map(map).forEach((key, value) -> sorted.put(key.toString(), String.valueOf(value)));
        text.append(' ').append(sorted);
      } else if (setting instanceof Boolean
          || setting instanceof Character
          || setting instanceof Number
          || setting instanceof String) {
        text.append(' ').append(setting);
      }
    }
    return text.toString();
  }
}
