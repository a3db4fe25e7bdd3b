package com.invaract.sparkadapter.internal.guard;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The rows that a statement's checks judge, as a plan that may be run any number of times.
 *
 * @param columns each value as it will be stored, over the plan's output
 * @param assigns whether a row gets a new value in one of these columns, or in any if none is
 *     given. It is empty where no row does
 * @param staying the dataset's other rows, if the plan leaves any out
 * @param count how many rows are written, if that is known without a query
 * @param isWholeDataset whether the plan has the rows that stay too
 */
record WrittenRows(
    LogicalPlan plan,
    List<RowChecks.Value> columns,
    Function<List<String>, Optional<Expression>> assigns,
    Supplier<Optional<LogicalPlan>> staying,
    OptionalLong count,
    boolean isWholeDataset) {}
