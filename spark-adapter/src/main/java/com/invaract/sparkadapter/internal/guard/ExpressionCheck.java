package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.DatasetCheck;
import com.invaract.sparkadapter.internal.plan.RowConditions;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import com.invaract.verification.DataQuality;
import com.invaract.verification.spi.plan.ConditionTranslator.InvalidConditionException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Not;

/** An {@code expression} as a check on each row. */
final class ExpressionCheck {
  private ExpressionCheck() {}

  /** Empty when its SQL means nothing over these columns. */
  static Optional<RowCheck> of(
      DataQuality entry, DatasetCheck.Expression check, List<RowChecks.Value> columns) {
    List<Attribute> row = new ArrayList<>();
    Map<Expression, Expression> values = new HashMap<>();
    for (RowChecks.Value column : columns) {
      Attribute named =
          CatalystExpressions.placeholder(column.name(), column.expression().dataType());
      row.add(named);
      values.put(named, column.expression());
    }
    return resolved(check.sql(), row)
        .map(
            condition ->
                new RowCheck(
                    entry,
                    check.position(),
                    check.strictness(),
                    RowCheck.Shown.ROW,
                    new If(
                        new Not(TreeNodes.replaced(condition, values)),
                        CatalystExpressions.text(""),
                        CatalystExpressions.text(null))));
  }

  private static Optional<Expression> resolved(String sql, List<Attribute> row) {
    try {
      return Optional.of(RowConditions.resolve(sql, row));
    } catch (InvalidConditionException reportedByTheVerdict) {
      return Optional.empty();
    }
  }
}
