package com.invaract.beam.internal.graph;

import com.invaract.verification.spi.plan.Rel;
import java.util.List;
import java.util.function.Function;

/**
 * How a relational transform, such as a join, computes its output.
 *
 * @param plan takes the plan of each input, and gives one with the output's columns
 */
public record RowShape(List<StepOutput> inputs, Function<List<Rel>, Rel> plan) {}
