package com.invaract.sparkadapter.internal.table;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The row that an existing table stores for one that it is given.
 *
 * @param schema the table's columns afterwards
 * @param columns a value for each, over the attributes that the given row refers to
 * @param nullFilled the columns that are left out and have no default
 */
public record TableRow(StructType schema, List<NamedExpression> columns, List<String> nullFilled) {
  public static TableRow of(List<NamedExpression> given, ExistingTable table) {
    StructType schema = TypeMerge.of(table.schema(), schemaOf(given), table);
    Map<String, NamedExpression> written = table.names().index(given, NamedExpression::name);
    ValueConversion conversion = new ValueConversion(table.names());
    List<Attribute> row = new ArrayList<>();
    if (schema.size() > given.size()) {
      for (StructField field : schema.fields()) {
        row.add(
            new AttributeReference(
                field.name(),
                field.dataType(),
                true,
                Metadata.empty(),
                NamedExpression.newExprId(),
                Scala.seq(List.of())));
      }
    }
    List<NamedExpression> columns = new ArrayList<>();
    List<String> nullFilled = new ArrayList<>(0);
    for (StructField field : schema.fields()) {
      NamedExpression source = written.get(table.names().key(field.name()));
      Optional<Expression> value =
          source == null
              ? table.filler().valueOf(field, row)
              : Optional.of(conversion.into(field, ColumnExpressions.valueOf(source)));
      if (value.isEmpty()) {
        nullFilled.add(field.name());
      }
      columns.add(named(value.orElseGet(() -> new Literal(null, field.dataType())), field.name()));
    }
    return new TableRow(schema, row.isEmpty() ? columns : bound(columns, row), nullFilled);
  }

  /** Puts the values of the row's other columns into each generated one. */
  private static List<NamedExpression> bound(List<NamedExpression> columns, List<Attribute> row) {
    Map<Expression, Expression> values = new HashMap<>();
    row.forEach(attribute -> values.put(attribute, new Literal(null, attribute.dataType())));
    List<Integer> generated = new ArrayList<>();
    for (int i = 0; i < columns.size(); i++) {
      Expression value = ColumnExpressions.valueOf(columns.get(i));
      if (Scala.list(value.references().toSeq()).stream().anyMatch(values::containsKey)) {
        generated.add(i);
      } else {
        values.put(row.get(i), value);
      }
    }
    for (int i : generated) {
      columns.set(
          i,
          named(
              TreeNodes.replaced(ColumnExpressions.valueOf(columns.get(i)), values),
              columns.get(i).name()));
    }
    return columns;
  }

  private static NamedExpression named(Expression value, String name) {
    return value instanceof Attribute same && same.name().equals(name)
        ? same
        : ColumnExpressions.alias(value, name);
  }

  private static StructType schemaOf(List<NamedExpression> columns) {
    return new StructType(
        columns.stream()
            .map(
                column ->
                    DataTypes.createStructField(
                        column.name(), ((Expression) column).dataType(), true))
            .toArray(StructField[]::new));
  }
}
