package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.plan.TextConversion;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Empty2Null;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.StringTrim;
import org.apache.spark.sql.catalyst.expressions.StringTrimLeft;
import org.apache.spark.sql.catalyst.expressions.StringTrimRight;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A file writer's conversions as Spark expressions, which the translator tells from the job's. */
public final class TextConversions {
  private static final TreeNodeTag<TextConversion> TAG = new TreeNodeTag<>("invaract.conversion");
  private static final String WHITE_SPACE =
      new String(IntStream.rangeClosed(0, ' ').toArray(), 0, ' ' + 1);

  private TextConversions() {}

  public static Expression of(Expression text, TextConversion conversion) {
    Expression blanks = Literal.create(WHITE_SPACE, DataTypes.StringType);
    Expression converted =
        switch (conversion) {
          case EMPTY_TO_NULL -> new Empty2Null(text);
          case TRIM_LEADING -> new StringTrimLeft(text, Option.apply(blanks));
          case TRIM_TRAILING -> new StringTrimRight(text, Option.apply(blanks));
          case TRIM_BOTH -> new StringTrim(text, Option.apply(blanks));
        };
    converted.setTagValue(TAG, conversion);
    return converted;
  }

  /** Null unless the expression was made here. Its first child is then the text. */
  static @Nullable TextConversion in(Expression expression) {
    return Scala.orNull(expression.getTagValue(TAG));
  }
}
