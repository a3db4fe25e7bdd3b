package com.invaract.benchmarks.guard;

import com.amazon.deequ.VerificationSuite;
import com.amazon.deequ.checks.Check;
import com.amazon.deequ.checks.CheckLevel;
import com.amazon.deequ.checks.CheckStatus;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import scala.Option;
import scala.collection.immutable.List$;

/** The ten constraints as Deequ checks them: all in one scan, which is its cheapest way. */
final class Deequ {
  private Deequ() {}

  static void verify(Dataset<Row> rows) {
    Check check = new Check(CheckLevel.Error(), "orders", List$.MODULE$.empty());
    for (Orders.Column column : Orders.COLUMNS) {
      check =
          check.satisfies(
              column.predicate(),
              column.name(),
              Check.IsOne(),
              Option.empty(),
              List$.MODULE$.empty(),
              Option.empty());
    }
    if (!new VerificationSuite()
        .onData(rows)
        .addCheck(check)
        .run()
        .status()
        .equals(CheckStatus.Success())) {
      throw new IllegalStateException("Deequ did not pass the rows");
    }
  }
}
