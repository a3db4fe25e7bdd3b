package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.jspecify.annotations.Nullable;

/** Passes on a stream's batch once all of it has been computed. */
public final class HeldBatchExec extends SparkPlan {
  private static final long serialVersionUID = 1;
  private static final String IS_CONTINUOUS = "__is_continuous_processing";

  private final SparkPlan child;
  private final HeldBatches batches;

  public HeldBatchExec(SparkPlan child, HeldBatches batches) {
    this.child = child;
    this.batches = batches;
  }

  @Override
  public RDD<InternalRow> doExecute() {
    if (Boolean.parseBoolean(sparkContext().getLocalProperty(IS_CONTINUOUS))) {
      batches.requireNoTolerance();
      return child.execute();
    }
    return batches.hold(child.execute());
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return Scala.seq(Scala.list(child.output()));
  }

  @Override
  public scala.collection.immutable.List<SortOrder> outputOrdering() {
    return Scala.seq(Scala.list(child.outputOrdering()));
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public scala.collection.immutable.List<SparkPlan> children() {
    return Scala.seq(List.of(child));
  }

  @SuppressWarnings("MissingOverride") // It overrides under Scala 2.12, and the next under 2.13.
  public SparkPlan withNewChildrenInternal(scala.collection.IndexedSeq<SparkPlan> children) {
    return new HeldBatchExec(children.head(), batches);
  }

  @SuppressWarnings("MissingOverride")
  public SparkPlan withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<SparkPlan> children) {
    return new HeldBatchExec(children.head(), batches);
  }

  @Override
  public String argString(int maxFields) {
    return "";
  }

  @Override
  public int productArity() {
    return 2;
  }

  @Override
  public Object productElement(int index) {
    return index == 0 ? child : batches;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof HeldBatchExec;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HeldBatchExec held
        && child.equals(held.child)
        && batches.equals(held.batches);
  }

  @Override
  public int hashCode() {
    return Objects.hash(child, batches);
  }
}
