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
final class Append {
  private final Variant variant;
  private final Path target;
  private final SparkSession spark;
  private final AtomicLong guarded = new AtomicLong(-1);

  Append(Variant variant, Path inputs, Path target) {
    this.variant = variant;
    this.target = target;
    this.spark =
        Sessions.with(
            extensions -> {
              if (variant.usesInvaract()) {
                ContractEnforcementRule.install(
                    extensions,
                    Orders.contract(inputs, target, variant == Variant.PARQUET_PROVED),
                    VerificationOptions.defaults()
                        .with(VerificationOptions.Check.RUNTIME_DATA_QUALITY),
                    this::note);
              }
            });
    if (variant.isDelta()) {
      createTable();
    }
  }

  Timing run(Path input) {
    SparkSession.setActiveSession(spark);
    Dataset<Row> rows = spark.read().schema(Orders.ddl()).parquet(input.toString());
    System.gc();
    Timing timing =
        Timing.of(
            () -> {
              if (variant == Variant.PARQUET_DEEQU) {
                Deequ.verify(rows);
              }
              rows.write()
                  .format(variant.isDelta() ? "delta" : "parquet")
                  .mode("append")
                  .save(target.toString());
            });
    int expected = variant == Variant.PARQUET_PROVED ? 0 : Orders.COLUMNS.size();
    if (variant.usesInvaract() && guarded.get() != expected) {
      throw new IllegalStateException(
          variant.label + ": " + guarded + " constraints were guarded, not " + expected);
    }
    if (!variant.isDelta()) {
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
