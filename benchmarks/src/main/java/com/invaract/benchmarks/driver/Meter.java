package com.invaract.benchmarks.driver;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import scala.Function1;
import scala.collection.Seq;
import scala.runtime.BoxedUnit;

/** Installs Invaract so that the CPU time spent inside its rules is added up. For one thread. */
final class Meter {
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private final LongSupplier clock;
  private long nanos;
  private int depth;

  /** CPU time of the calling thread in some work, apart and inside Invaract. */
  record Split(double sparkMillis, double ownMillis) {
    double percent() {
      return 100 * ownMillis / sparkMillis;
    }
  }

  Meter() {
    this(THREADS::getCurrentThreadCpuTime);
  }

  /** With another clock than the thread's CPU time, in nanoseconds. */
  Meter(LongSupplier clock) {
    this.clock = clock;
  }

  private long now() {
    return clock.getAsLong();
  }

  Split split(Runnable work) {
    long before = nanos;
    long start = now();
    work.run();
    long own = nanos - before;
    return new Split((now() - start - own) / 1e6, own / 1e6);
  }

  void install(SparkSessionExtensions extensions, Consumer<SparkSessionExtensions> invaract) {
    SparkSessionExtensions own = new SparkSessionExtensions();
    timed(
        () -> {
          invaract.accept(own);
          return own;
        });
    extensions.injectResolutionRule(session -> rules(() -> own.buildResolutionRules(session)));
    extensions.injectPostHocResolutionRule(
        session -> rules(() -> own.buildPostHocResolutionRules(session)));
    extensions.injectPlanNormalizationRule(
        session -> rules(() -> own.buildPlanNormalizationRules(session)));
    extensions.injectOptimizerRule(session -> rules(() -> own.buildOptimizerRules(session)));
    extensions.injectCheckRule(
        session -> {
          Seq<Function1<LogicalPlan, BoxedUnit>> checks = timed(() -> own.buildCheckRules(session));
          return plan ->
              timed(
                  () -> {
                    checks.foreach(check -> check.apply(plan));
                    return BoxedUnit.UNIT;
                  });
        });
  }

  private Rule<LogicalPlan> rules(Supplier<Seq<Rule<LogicalPlan>>> builder) {
    Seq<Rule<LogicalPlan>> rules = timed(builder);
    return new Rule<>() {
      @Override
      public LogicalPlan apply(LogicalPlan plan) {
        return rules.isEmpty()
            ? plan
            : timed(() -> rules.foldLeft(plan, (each, rule) -> rule.apply(each)));
      }
    };
  }

  private <T> T timed(Supplier<T> work) {
    long start = now();
    depth++;
    try {
      return work.get();
    } finally {
      nanos += --depth == 0 ? now() - start : 0;
    }
  }
}
