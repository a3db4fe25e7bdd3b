package com.invaract.benchmarks.driver;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** {@code dev/benchmark tpcds [ROUNDS]}: the check, as a share of Spark's analysis. */
public final class TpcdsBenchmark {
  private static final int WARM_UP_ROUNDS = 2;

  private record Variant(String label, SparkSession spark, List<Meter.Split> rounds) {}

  private TpcdsBenchmark() {}

  public static void main(String[] args) throws IOException {
    SparkSession plain = Driver.session(extensions -> {});
    Tpcds tpcds = new Tpcds(plain);
    Meter meter = new Meter();
    List<Variant> variants =
        List.of(
            new Variant(
                "structural checks",
                Driver.beside(plain, meter, tpcds.contract(false), Driver.STRUCTURAL),
                new ArrayList<>()),
            new Variant(
                "every static option",
                Driver.beside(plain, meter, tpcds.contract(false), Driver.STATIC),
                new ArrayList<>()),
            new Variant(
                "and constraints, roles, a flow rule",
                Driver.beside(plain, meter, tpcds.contract(true), Driver.STATIC),
                new ArrayList<>()));
    int writes = tpcds.inserts().size();
    for (int round = -WARM_UP_ROUNDS; round < Driver.argument(args, 0, 3); round++) {
      for (Variant variant : variants) {
        List<LogicalPlan> parsed =
            tpcds.inserts().stream()
                .map(insert -> Driver.parse(variant.spark(), insert.text()))
                .toList();
        Meter.Split split =
            meter.split(() -> parsed.forEach(plan -> Driver.analyze(variant.spark(), plan)));
        if (round >= 0) {
          variant.rounds().add(split);
        }
      }
    }
    plain.stop();
    for (Variant variant : variants) {
      Driver.print(
          "%-36s analysis %6.2f ms, check %5.3f ms a write: %4.1f%%",
          variant.label(),
          Driver.median(variant.rounds(), Meter.Split::sparkMillis) / writes,
          Driver.median(variant.rounds(), Meter.Split::ownMillis) / writes,
          Driver.median(variant.rounds(), Meter.Split::percent));
    }
  }
}
