package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** Reads {@link KeptRows}. */
public final class KeptRowsExec extends SparkPlan {
  private static final long serialVersionUID = 1;

  private final RowStore store;
  private final scala.collection.immutable.List<Attribute> output;
  private final scala.collection.immutable.List<SortOrder> ordering;

  public KeptRowsExec(
      RowStore store,
      scala.collection.Iterable<Attribute> output,
      scala.collection.Iterable<SortOrder> ordering) {
    this.store = store;
    this.output = Scala.seq(Scala.list(output));
    this.ordering = Scala.seq(Scala.list(ordering));
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return store.read();
  }

  /** Spark looks here for what {@code Dataset.observe} has measured, and for plans to show. */
  @Override
  public scala.collection.immutable.List<SparkPlan> subqueries() {
    return Scala.seq(store.origin().stream().toList());
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return output;
  }

  @Override
  public AttributeSet producedAttributes() {
    return outputSet();
  }

  @Override
  public scala.collection.immutable.List<SortOrder> outputOrdering() {
    return ordering;
  }

  @Override
  public scala.collection.immutable.List<SparkPlan> children() {
    return Scala.seq(List.of());
  }

  @SuppressWarnings("MissingOverride") // It overrides under Scala 2.12, and the next under 2.13.
  public SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> children) {
    return this;
  }

  @SuppressWarnings("MissingOverride")
  public SparkPlan withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<SparkPlan> children) {
    return this;
  }

  @Override
  public String argString(int maxFields) {
    return "";
  }

  @Override
  public int productArity() {
    return 3;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? store : index == 1 ? output : ordering;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof KeptRowsExec;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof KeptRowsExec rows
        && store.equals(rows.store)
        && output.equals(rows.output);
  }

  @Override
  public int hashCode() {
    return Objects.hash(store, output);
  }
}
