package com.invaract.sparkadapter.internal.plan;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.plan.ConditionTranslator;
import com.invaract.verification.spi.plan.Expr;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/**
 * Gives the prover a contract's conditions over the rows of one write.
 *
 * @param stored the rows' columns in Spark's own types, which also tell their collations
 */
record StoredConditions(List<Attribute> stored) implements ConditionTranslator {
  @Override
  public Optional<Expr> translate(String sql, List<Member> columns) {
    List<Attribute> attributes = new ArrayList<>();
    for (Member column : columns) {
      int index = attributes.size();
      var type = index < stored.size() ? stored.get(index).dataType() : sparkType(column.type());
      StructField field = DataTypes.createStructField(column.name(), type, true);
      attributes.add(DataTypeUtils.toAttribute(field));
    }
    ColumnScope row = ColumnScope.of(new Rel(new Step.Existing(), List.of(), columns), attributes);
    return Optional.of(
        new OperatorTranslator(node -> Optional.empty())
            .expressions()
            .of(RowConditions.resolve(sql, attributes), row));
  }

  /** A column that only a directory's name gives is text. */
  private static org.apache.spark.sql.types.DataType sparkType(DataType type) {
    return type instanceof DataType.Family
        ? DataTypes.StringType
        : org.apache.spark.sql.types.DataType.fromDDL(type.toString());
  }
}
