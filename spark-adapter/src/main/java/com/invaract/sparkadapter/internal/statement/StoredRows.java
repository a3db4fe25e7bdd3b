package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.TableRow;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.spi.facts.FieldPaths;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.facts.TableFills.OmittedField;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * A query's rows as a reader will find them in the target. Every check, the guard, drafts and
 * events take a write's columns from here.
 *
 * @param columns the value of each of the target's columns, over the query's output
 * @param isAsGiven whether the target stores just what the statement gives it
 */
public record StoredRows(
    LogicalPlan query,
    List<NamedExpression> columns,
    List<Member> schema,
    TableFills fills,
    boolean isAsGiven) {
  public static StoredRows of(WritePayload.Rows rows) {
    List<NamedExpression> given = rows.columns();
    List<Member> schema = members(given);
    List<OmittedField> omitted = new ArrayList<>(0);
    boolean listed = rows.insertion().hasColumnList();
    rows.insertion().nullFilled().forEach(name -> omitted.add(new OmittedField(name, listed)));
    List<NamedExpression> columns = given;
    TableFills fills =
        omitted.isEmpty() ? TableFills.NONE : new TableFills(omitted, List.of(), () -> false);

    ExistingTable table = rows.table().get().orElse(null);
    if (table != null) {
      TableRow row = TableRow.of(given, table);
      List<Member> after = SparkTypes.members(row.schema());
      if (!row.columns().equals(given)) {
        // Members of a struct have no defaults.
        FieldPaths.onlyIn(after, schema, table.names()).keySet().stream()
            .filter(
                path ->
                    row.nullFilled().contains(path) || row.schema().getFieldIndex(path).isEmpty())
            .forEach(path -> omitted.add(new OmittedField(path, listed)));
      }
      fills = TableFills.of(omitted, SparkTypes.members(table.schema()), after, table.hasRows());
      columns = row.columns();
      schema = after;
    }
    columns = inFiles(columns, rows.text());
    boolean isAsGiven = columns.equals(given);
    return new StoredRows(
        rows.query(),
        columns,
        table == null && isAsGiven ? schema : withNullability(schema, columns, fills),
        fills,
        isAsGiven);
  }

  public LogicalPlan plan() {
    return projection(columns, query);
  }

  /** A projection onto the stored columns, or the query itself if it already has them. */
  static LogicalPlan projection(List<NamedExpression> columns, LogicalPlan query) {
    return columns.equals(Scala.list(query.output()))
        ? query
        : new Project(Scala.seq(columns), query);
  }

  @SuppressWarnings("ReferenceEquality")
  private static List<NamedExpression> inFiles(List<NamedExpression> columns, TextStorage text) {
    if (text.convertsNothing()) {
      return columns;
    }
    List<NamedExpression> stored = new ArrayList<>(columns.size());
    for (NamedExpression column : columns) {
      Expression value = ColumnExpressions.valueOf(column);
      Expression converted = text.stored(column.name(), value);
      stored.add(converted == value ? column : ColumnExpressions.alias(converted, column.name()));
    }
    return stored;
  }

  /** A column is nullable when this write may leave a null in it, in a new row or in an old one. */
  private static List<Member> withNullability(
      List<Member> schema, List<NamedExpression> columns, TableFills fills) {
    Set<String> added = new HashSet<>();
    fills.added().forEach(field -> added.add(field.path()));
    List<Member> members = new ArrayList<>(schema.size());
    for (Member column : schema) {
      boolean nullable =
          ((Expression) columns.get(members.size())).nullable() || added.contains(column.name());
      members.add(new Member(column.name(), column.type(), nullable));
    }
    return members;
  }

  private static List<Member> members(List<NamedExpression> columns) {
    List<Attribute> attributes = new ArrayList<>(columns.size());
    columns.forEach(column -> attributes.add(column.toAttribute()));
    return SparkTypes.members(attributes);
  }
}
