package com.invaract.sparkadapter.internal.shim;

import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.parser.ParserInterface;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import scala.Function2;
import scala.collection.JavaConverters;
import scala.collection.mutable.Buffer;

/** A hook ahead of resolution, for the Sparks that rewrite or alter as they resolve a statement. */
public final class UnresolvedPlans {
  /** From Spark 3.5.2 to 4.0, a MERGE, UPDATE or DELETE is rewritten after the post-hoc rules. */
  public static final boolean ARE_REWRITTEN_EARLY =
      SparkVersionCheck.isAtLeast("4.1") || SparkVersionCheck.matches("3\\.5\\.[01](\\D.*)?");

  private UnresolvedPlans() {}

  /** The rule may be given its own result again. */
  public static void inject(
      SparkSessionExtensions extensions, Function<SparkSession, UnaryOperator<LogicalPlan>> rule) {
    VersionShim.RUNNING.beforeResolution(extensions, rule);
  }

  /**
   * Spark 3.5 has no hint rules. This parser goes right around Spark's own, because Iceberg must
   * still find its parser among the outer ones.
   */
  @SuppressWarnings("deprecation") // No other converter is in both Scalas.
  static void afterParsing(
      SparkSessionExtensions extensions, Function<SparkSession, UnaryOperator<LogicalPlan>> rule) {
    Function2<SparkSession, ParserInterface, ParserInterface> builder =
        (session, parser) -> {
          UnaryOperator<LogicalPlan> after = rule.apply(session);
          return InterfaceProxy.mapping(
              ParserInterface.class, parser, "parsePlan", plan -> after.apply((LogicalPlan) plan));
        };
    @SuppressWarnings("unchecked")
    Buffer<Object> builders =
        SparkReflection.field(
            extensions, SparkSessionExtensions.class, "parserBuilders", Buffer.class);
    List<Object> inOrder = JavaConverters.bufferAsJavaList(builders);
    inOrder.add(builder);
    Collections.rotate(inOrder, 1);
  }
}
