package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.verification.spi.plan.Op;
import com.invaract.verification.spi.plan.SqlFunction;
import com.invaract.verification.spi.plan.SqlFunction.Limits;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.expressions.ApplyFunctionExpression;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InheritAnalysisRules;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Levenshtein;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedGenerator;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;

/** What each class of Spark expression means. */
final class FunctionTable {
  private static final String BUILT_IN = "org.apache.spark.sql.catalyst.expressions.";
  private static final Map<String, Op> OPS = new HashMap<>();
  private static final Map<String, Limits> LIMITS = new HashMap<>();

  /** Spark calls these nullable, but they make no null of their own. */
  private static final Set<String> KEEPS_NON_NULL =
      words("Sqrt Cbrt Exp Expm1 Sin Cos Tan Atan Signum Rint ToDegrees ToRadians");

  /** These can give null where Spark says that they can't. */
  private static final Set<String> HIDES_NULLS = words("CsvToStructs");

  static {
    mean(Op.NOT, "Not");
    mean(Op.EQUAL, "EqualTo");
    mean(Op.NULL_SAFE_EQUAL, "EqualNullSafe");
    mean(Op.LESS, "LessThan GreaterThan");
    mean(Op.LESS_OR_EQUAL, "LessThanOrEqual GreaterThanOrEqual");
    mean(Op.IN, "In");
    mean(Op.IS_NULL, "IsNull");
    mean(Op.IS_NAN, "IsNaN");
    mean(Op.MATCHES, "RLike");
    mean(Op.CASE, "If CaseWhen");
    mean(Op.COALESCE, "Coalesce");
    mean(Op.GREATEST, "Greatest");
    mean(Op.LEAST, "Least");
    mean(Op.SAME, "UnaryPositive KnownNotNull KnownNullable AssertNotNull");
    mean(Op.SAME, "CheckOverflowInTableInsert CheckOverflowInTableWrite");
    mean(Op.CAST, "Cast");
    mean(Op.ADD, "Add");
    mean(Op.SUBTRACT, "Subtract");
    mean(Op.MULTIPLY, "Multiply");
    mean(Op.DIVIDE, "Divide");
    mean(Op.QUOTIENT, "IntegralDivide");
    mean(Op.REMAINDER, "Remainder");
    mean(Op.MODULO, "Pmod");
    mean(Op.NEGATE, "UnaryMinus");
    mean(Op.ABS, "Abs");
    mean(Op.ROUND, "Round");
    mean(Op.FLOOR, "Floor");
    mean(Op.CEILING, "Ceil");
    mean(Op.LENGTH, "Length");
    mean(Op.SUBSTRING, "Substring Left Right");
    mean(Op.TRIM, "StringTrim StringTrimLeft StringTrimRight");
    mean(Op.PAD, "StringLPad StringRPad");
    mean(Op.CONCAT, "Concat");
    mean(Op.UPPER, "Upper");
    mean(Op.LOWER, "Lower");
    mean(Op.SHA2, "Sha2");
    mean(Op.STRUCT, "CreateNamedStruct");
    mean(Op.ARRAY, "CreateArray");
    mean(Op.ELEMENT, "GetArrayItem");
    mean(Op.TRANSFORM, "ArrayTransform");
    mean(Op.COUNT, "Count");
    mean(Op.PICK, "First Last AnyValue");
    mean(Op.MIN, "Min");
    mean(Op.MAX, "Max");
    mean(Op.SUM, "Sum");
    mean(Op.AVERAGE, "Average");
    mean(Op.COLLECT, "CollectList CollectSet");
    mean(Op.SHIFT, "Lag Lead");
    limit(1, 12, "Month");
    limit(1, 4, "Quarter");
    limit(1, 31, "DayOfMonth");
    limit(1, 366, "DayOfYear");
    limit(1, 7, "DayOfWeek");
    limit(0, 6, "WeekDay");
    limit(1, 53, "WeekOfYear");
    limit(0, 23, "Hour");
    limit(0, 59, "Minute Second");
    limit(0, 1, "Rand PercentRank CumeDist");
    limit(1, Integer.MAX_VALUE, "RowNumber Rank DenseRank NTile");
    limit(0, Long.MAX_VALUE, "CountIf HyperLogLogPlusPlus MonotonicallyIncreasingID Crc32");
    limit(32, 32, "Md5");
    limit(36, 36, "Uuid");
    limit(40, 40, "Sha1");
  }

  private record Kind(SqlFunction routine, boolean userDefined, Predicate<Expression> strict) {}

  private static final ClassValue<Kind> KINDS =
      new ClassValue<>() {
        @Override
        protected Kind computeValue(Class<?> type) {
          boolean userDefined =
              UserDefinedExpression.class.isAssignableFrom(type)
                  || !type.getName().startsWith(BUILT_IN)
                  || type == UserDefinedGenerator.class
                  || type == ApplyFunctionExpression.class;
          return new Kind(routine(type, userDefined), userDefined, PlanShim.strictness(type));
        }
      };

  private FunctionTable() {}

  static SqlFunction of(Expression call) {
    Kind kind = KINDS.get(call.getClass());
    SqlFunction routine = kind.routine();
    if (kind.userDefined()) {
      String name = call instanceof UserDefinedExpression udf ? udf.name() : call.prettyName();
      String lower = name.toLowerCase(Locale.ROOT);
      // The job may give its function any name, that of a built-in one too.
      return new SqlFunction(Op.OTHER, "udf:" + lower, Set.of(lower), null);
    }
    if (routine.op() != Op.OTHER && comparesByCollation(call)) {
      return new SqlFunction(Op.OTHER, routine.id(), routine.names(), null);
    }
    return routine;
  }

  static boolean isUserDefined(Expression call) {
    return KINDS.get(call.getClass()).userDefined();
  }

  static boolean isStrict(Expression call) {
    // Spark marks levenshtein as strict, yet takes a null threshold for zero.
    return call instanceof Concat
        || (!(call instanceof Levenshtein) && KINDS.get(call.getClass()).strict().test(call));
  }

  static boolean keepsNonNull(Expression call) {
    return !isUserDefined(call) && KEEPS_NON_NULL.contains(call.getClass().getSimpleName());
  }

  static boolean hidesNulls(Expression call) {
    return HIDES_NULLS.contains(call.getClass().getSimpleName());
  }

  /** Under a collation, strings that differ can be equal. */
  private static boolean comparesByCollation(Expression call) {
    return call instanceof org.apache.spark.sql.catalyst.expressions.Predicate
        && !(call instanceof IsNull)
        && call.children().head().dataType() instanceof StringType text
        && !text.equals(DataTypes.StringType);
  }

  private static SqlFunction routine(Class<?> type, boolean userDefined) {
    String simple = type.getSimpleName();
    Op op = userDefined ? Op.OTHER : OPS.getOrDefault(simple, Op.OTHER);
    if (op == Op.OTHER && InheritAnalysisRules.class.isAssignableFrom(type)) {
      // Such a function's one child is the expression that Spark runs in its place.
      op = Op.SAME;
    }
    String lower = simple.toLowerCase(Locale.ROOT);
    Set<String> names = new HashSet<>(Set.of(lower));
    Scala.map(FunctionRegistry.expressions())
        .forEach(
            (name, entry) -> {
              if (type.getName().equals(entry._1().getClassName())
                  || name.replace("_", "").equals(lower)) {
                names.add(name);
              }
            });
    boolean hasSpellings = op == Op.CASE || op == Op.LESS || op == Op.LESS_OR_EQUAL;
    String id = hasSpellings ? SqlFunction.of(op).id() : lower;
    return new SqlFunction(op, id, Set.copyOf(names), LIMITS.get(simple));
  }

  private static void mean(Op op, String classes) {
    words(classes).forEach(name -> OPS.put(name, op));
  }

  private static void limit(long least, long most, String classes) {
    words(classes).forEach(name -> LIMITS.put(name, new Limits(least, most)));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" "));
  }
}
