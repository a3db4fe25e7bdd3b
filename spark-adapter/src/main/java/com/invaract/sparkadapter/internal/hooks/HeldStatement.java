package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.SchemaEvolution;
import com.invaract.sparkadapter.internal.statement.V2RowChanges;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;

/**
 * Some Sparks rewrite a MERGE, UPDATE or DELETE, or alter its table, as soon as it is resolved and
 * before any injected rule runs. As the statement's parent, this node is shown each step of its
 * resolution. It turns the rewrite down until {@link StatementHold} has seen the statement, and it
 * goes away as soon as the target proves to be a table that Spark leaves to its connector.
 */
@SuppressWarnings("serial")
final class HeldStatement extends LogicalPlan {
  /** How far the statement has come. */
  enum Stage {
    RESOLVING,
    EVOLVING,
    AWAITING_REWRITE
  }

  final LogicalPlan statement;
  final Stage stage;
  private final Predicate<LogicalPlan> mayEvolve;

  private HeldStatement(LogicalPlan statement, Stage stage, Predicate<LogicalPlan> mayEvolve) {
    this.statement = statement;
    this.stage = stage;
    this.mayEvolve = mayEvolve;
  }

  static boolean isNeededBy(LogicalPlan statement) {
    return V2RowChanges.mayBeRewritten(statement) || SchemaEvolution.isAskedFor(statement);
  }

  /**
   * @param mayEvolve is asked before Spark alters the table, and returns false to skip the
   *     statement
   */
  static LogicalPlan around(LogicalPlan statement, Predicate<LogicalPlan> mayEvolve) {
    return new HeldStatement(statement, Stage.RESOLVING, mayEvolve).with(statement);
  }

  private LogicalPlan with(LogicalPlan next) {
    if (next instanceof V2WriteCommand && V2RowChanges.mayBeRewritten(statement)) {
      return new HeldStatement(statement, Stage.AWAITING_REWRITE, mayEvolve);
    }
    if (stage == Stage.RESOLVING && SchemaEvolution.isPending(next)) {
      return mayEvolve.test(next)
          ? new HeldStatement(next, Stage.EVOLVING, mayEvolve)
          : new OneRowRelation();
    }
    return isNeededBy(next) ? new HeldStatement(next, stage, mayEvolve) : next;
  }

  // Scala 2.12 declares the first of these two, and Scala 2.13 the second.
  @SuppressWarnings("MissingOverride")
  public LogicalPlan withNewChildrenInternal(scala.collection.IndexedSeq<LogicalPlan> children) {
    return with(children.head());
  }

  @SuppressWarnings("MissingOverride")
  public LogicalPlan withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<LogicalPlan> children) {
    return with(children.head());
  }

  @Override
  public scala.collection.immutable.List<LogicalPlan> children() {
    return Scala.seq(List.of(statement));
  }

  @Override
  public scala.collection.immutable.List<Attribute> output() {
    return Scala.seq(List.of());
  }

  @Override
  public Object productElement(int index) {
    return statement;
  }

  @Override
  public int productArity() {
    return 1;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof HeldStatement;
  }
}
