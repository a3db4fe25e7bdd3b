package com.invaract.benchmarks.guard;

import com.amazon.deequ.VerificationSuite;
import com.amazon.deequ.checks.Check;
import com.amazon.deequ.checks.CheckLevel;
import com.amazon.deequ.checks.CheckStatus;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import scala.Option;
import scala.collection.immutable.List$;

/** The same checks as Deequ runs them, ahead of the write. */
final class Deequ {
  private Deequ() {}

  static void verifyKeys(Dataset<Row> rows, String key) {
    Check check = new Check(CheckLevel.Error(), "keys", List$.MODULE$.empty());
    run(
        rows,
        check
            .hasSize(size -> (long) size >= 1, Option.empty())
            .isUnique(key, Option.empty(), Option.empty()));
  }

  /** All ten constraints in one scan, which is its cheapest way. */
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
    run(rows, check);
  }

  private static void run(Dataset<Row> rows, Check check) {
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
