package com.invaract.sparkadapter.internal.statement;

import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Lazy;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.plan.RowChangePlan.Setting;
import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.TextStorage;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.TableFills.AddedField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/** What a change puts into its target, still in Spark's terms. */
public sealed interface WritePayload {
  /**
   * The rows of a query.
   *
   * @param names the target's name for each of the query's columns
   * @param constants columns that the statement fills itself, as for a static partition
   * @param insertion how Spark lined the job's columns up with the target's
   * @param table the table that is there, where it lines up the columns itself; asking may cost a
   *     lookup
   */
  record Rows(
      LogicalPlan query,
      List<String> names,
      List<NamedExpression> constants,
      Insertion insertion,
      Supplier<Optional<ExistingTable>> table,
      TextStorage text)
      implements WritePayload {
    /** In {@code names}, marks a column that the target throws away. */
    public static final String DISCARDED = "\0";

    public static Rows of(LogicalPlan query) {
      List<String> names = new ArrayList<>();
      for (Attribute column : Scala.list(query.output())) {
        names.add(column.name());
      }
      return of(query, names);
    }

    public static Rows of(LogicalPlan query, List<String> names) {
      return new Rows(
          query, names, List.of(), Insertion.NONE, Optional::empty, TextStorage.AS_GIVEN);
    }

    public Rows withConstants(List<NamedExpression> constants) {
      return new Rows(query, names, constants, insertion, table, text);
    }

    /** These rows as {@code command}, an insert, places them. */
    public Rows insertedBy(LogicalPlan command) {
      return new Rows(query, names, constants, Insertion.of(command, query, names), table, text);
    }

    public Rows into(Supplier<Optional<ExistingTable>> table) {
      return new Rows(query, names, constants, insertion, new Lazy<>(table), text);
    }

    public Rows storedAs(TextStorage text) {
      return new Rows(query, names, constants, insertion, table, text);
    }

    /** What the statement gives the target, under the target's names. */
    public LogicalPlan given() {
      return StoredRows.projection(columns(), query);
    }

    /** The rows as the target stores them. */
    public LogicalPlan stored() {
      return StoredRows.of(this).plan();
    }

    List<NamedExpression> columns() {
      List<NamedExpression> columns = new ArrayList<>(Scala.list(query.output()));
      for (int i = 0; i < columns.size(); i++) {
        if (!columns.get(i).name().equals(names.get(i))) {
          columns.set(i, ColumnExpressions.alias((Expression) columns.get(i), names.get(i)));
        }
      }
      columns.removeIf(column -> column.name().equals(DISCARDED));
      columns.addAll(constants);
      return columns;
    }
  }

  /**
   * A MERGE, UPDATE or DELETE.
   *
   * @param schema the columns that its target has afterwards
   * @param stored gives, for a value that it assigns, the one that the target then holds
   * @param hasRows whether the target has rows before it
   */
  record RowChange(
      RowChangePlan plan,
      List<Member> schema,
      UnaryOperator<Setting> stored,
      BooleanSupplier hasRows)
      implements WritePayload {}

  /** A MERGE, UPDATE or DELETE that was only seen after Spark had rewritten it into this query. */
  record RewrittenRowChange(LogicalPlan query, List<Member> schema) implements WritePayload {}

  /** The rows that the table already has. */
  record Kept(List<Member> schema) implements WritePayload {}

  /**
   * The rows that the table already has, after a change of its columns.
   *
   * @param formerly the same columns, each under the name that it had before
   */
  record Altered(
      List<Member> schema, List<Member> formerly, List<AddedField> added, BooleanSupplier hasRows)
      implements WritePayload {}

  /** The rows of a table that is renamed or moved, or that another one takes over. */
  record Moved(DatasetRef from, StructType schema) implements WritePayload {}

  /** Files that become the table's rows without passing through a query. */
  record Adopted(StructType schema) implements WritePayload {}

  /** Nothing: rows are only removed. */
  record None() implements WritePayload {}
}
