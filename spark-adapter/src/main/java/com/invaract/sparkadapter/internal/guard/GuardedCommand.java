package com.invaract.sparkadapter.internal.guard;

import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * A command with the checks on its rows in it.
 *
 * @param precheck what must run before it starts
 */
public record GuardedCommand(LogicalPlan command, @Nullable Precheck precheck) {}
