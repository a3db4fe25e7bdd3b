package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.plans.logical.CacheTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpec;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.types.DataType;
import scala.Enumeration;
import scala.Option;
import scala.Product;

/** Questions about a plan whose answers depend on the version of Spark. */
public final class PlanShim {
  private static final boolean CHECKS_IMMEDIATE_TWICE =
      SparkVersionCheck.isAtLeast("4.0") && !SparkVersionCheck.isAtLeast("4.1");

  private static final boolean HAS_V2_VIEWS = SparkVersionCheck.isAtLeast("4.2");

  private static final boolean DEFERS_DROPS =
      Stream.of(DataSource.class.getMethods())
          .filter(method -> method.getName().equals("writeAndRead"))
          .flatMap(method -> Stream.of(method.getParameters()))
          .anyMatch(parameter -> parameter.getName().equals("beforeWrite"));

  private PlanShim() {}

  /** Newer patches of Spark 4 drop the table of a {@code saveAsTable} only as the write begins. */
  public static boolean defersDrops() {
    return DEFERS_DROPS;
  }

  public static TableSpec tableSpec(String provider, Option<String> location) {
    return SparkMethod.NEW_TABLE_SPEC.call(
        TableSpec.class,
        Scala.emptyMap(),
        Option.apply(provider),
        Scala.emptyMap(),
        location,
        false);
  }

  /** Whether this node is no {@code Command}, and yet is carried out like one. */
  public static boolean runsDuringAnalysis(LogicalPlan node) {
    return VersionShim.RUNNING.runsDuringAnalysis(node);
  }

  /** Whether the check rule is about to be called again with the same statement. */
  public static boolean willBeCheckedAgain() {
    // EXECUTE IMMEDIATE checks its statement early, this many frames from the check rule at most.
    return CHECKS_IMMEDIATE_TWICE && CallStackProbe.Frame.EXECUTE_IMMEDIATE.isWithin(40);
  }

  /** Whether this node only marks its child's rows. */
  public static boolean isMarker(LogicalPlan node) {
    return VersionShim.RUNNING.isMarker(node);
  }

  /** Whether this leaf stands for the earlier rows of the recursive CTE that it is in. */
  public static boolean isRecursion(LogicalPlan leaf) {
    return VersionShim.RUNNING.isRecursion(leaf);
  }

  /** Whether values of this type can compare equal although their text differs. */
  public static boolean isCollated(DataType type) {
    return VersionShim.RUNNING.isCollated(type);
  }

  /**
   * Expands a shorthand, such as BETWEEN, into Spark 3.5's form. Others are returned as they are.
   */
  public static Expression spelledOut(Expression expression) {
    return VersionShim.RUNNING.spelledOut(expression);
  }

  /** Whether a call of this class is null wherever an argument is. */
  public static Predicate<Expression> strictness(Class<?> function) {
    return VersionShim.RUNNING.strictness(function);
  }

  /** Since Spark 4.1 the mode is the first part of a context. */
  public static Enumeration.Value evalMode(Sum sum) {
    Object mode = sum.productElement(1);
    return (Enumeration.Value) (mode instanceof Product context ? context.productElement(0) : mode);
  }

  /**
   * The catalog, namespace and name of a view of a DataSource V2 catalog, since its identifier
   * keeps only one level of the namespace. Empty for anything else.
   */
  public static List<String> nameOfV2View(CatalogTable view) {
    if (!HAS_V2_VIEWS || view.viewText().isEmpty()) {
      return List.of();
    }
    Option<?> name = Accessors.get(view, Option.class, "multipartIdentifier");
    return name.isEmpty()
        ? List.of()
        : Scala.list((scala.collection.Iterable<?>) name.get()).stream()
            .map(String.class::cast)
            .toList();
  }

  /** Since Spark 4.2 the name is a literal, which prints as its text. */
  public static String viewName(CacheTableAsSelect cache) {
    return cache.productElement(0).toString();
  }
}
