package com.invaract.benchmarks.guard;

import com.invaract.benchmarks.Sessions;
import com.invaract.benchmarks.Timing;
import com.invaract.sparkadapter.ContractEnforcementRule;
import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.NotificationEvent;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One variant's session and target. */
final class Trial {
  private final Variant variant;
  private final Path target;
  private final SparkSession spark;
  private final AtomicLong guarded = new AtomicLong(-1);

  Trial(Variant variant, Path inputs, Path target) {
    this.variant = variant;
    this.target = target;
    this.spark =
        Sessions.with(
            extensions -> {
              if (variant.usesInvaract()) {
                ContractEnforcementRule.install(
                    extensions,
                    variant.work == Variant.Work.QUERY
                        ? CityTotals.contract(target, variant.checks)
                        : Orders.contract(inputs, target, variant.checks),
                    VerificationOptions.defaults()
                        .with(VerificationOptions.Check.RUNTIME_DATA_QUALITY),
                    this::note);
              }
            });
    if (variant.work == Variant.Work.DELTA) {
      createTable();
    }
  }

  Timing run(Path input) {
    SparkSession.setActiveSession(spark);
    boolean isQuery = variant.work == Variant.Work.QUERY;
    boolean isDelta = variant.work == Variant.Work.DELTA;
    Dataset<Row> rows =
        isQuery
            ? CityTotals.query(spark, input)
            : spark.read().schema(Orders.ddl()).parquet(input.resolve("orders").toString());
    System.gc();
    Timing timing =
        Timing.of(
            () -> {
              if (variant.checks == Variant.Checks.DEEQU) {
                Deequ.verify(rows);
              } else if (variant.checks == Variant.Checks.DEEQU_KEYS) {
                Deequ.verifyKeys(rows, isQuery ? CityTotals.UNPROVED_KEY : "id");
              }
              rows.write()
                  .format(isDelta ? "delta" : "parquet")
                  .mode(isQuery ? "overwrite" : "append")
                  .save(target.toString());
            });
    int expected =
        switch (variant.checks) {
          case GUARDED -> isQuery ? 1 : Orders.COLUMNS.size();
          case KEYS -> 2;
          default -> 0;
        };
    if (variant.usesInvaract() && guarded.get() != expected) {
      throw new IllegalStateException(
          variant.label + ": " + guarded + " checks were guarded, not " + expected);
    }
    if (variant.work == Variant.Work.APPEND) {
      FileUtil.fullyDelete(target.toFile());
    }
    return timing;
  }

  private void createTable() {
    spark.sql("CREATE TABLE delta.`%s` (%s) USING delta".formatted(target, Orders.ddl()));
    if (variant == Variant.DELTA_CHECK) {
      for (Orders.Column column : Orders.COLUMNS) {
        spark.sql(
            "ALTER TABLE delta.`%s` ADD CONSTRAINT %s CHECK (%s)"
                .formatted(target, column.name(), column.predicate()));
      }
    }
  }

  private void note(NotificationEvent event) {
    if (event instanceof ContractValidationEvent check) {
      guarded.set(check.result().dataQuality().stream().filter(DataQuality::guarded).count());
    }
  }
}
