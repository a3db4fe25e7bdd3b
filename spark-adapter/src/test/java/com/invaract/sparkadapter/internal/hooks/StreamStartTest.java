package com.invaract.sparkadapter.internal.hooks;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractValidationEvent;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.ForeachWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StreamStartTest {
  @RegisterExtension final Job job = new Job().interpreted().strict();

  @ParameterizedTest
  @EnumSource(names = {"FILES", "DELTA", "ICEBERG"})
  void aRejectedStartLeavesNoTableAndNoDirectory(Technology technology) {
    String table = job.fill(technology.table("t"));
    job.under(in("orders"), output("t", table, ORDERS + ", tier string"));
    job.rejects(
        spark -> arriving(spark).format(technology.provider()).toTable(table),
        MISSING_OUTPUT_FIELD);

    job.under(in("orders"), output("t", table, ORDERS))
        .passes(
            spark ->
                arriving(spark).format(technology.provider()).toTable(table).awaitTermination());
    assertThat(job.rows("SELECT * FROM " + table)).hasSize(3);
  }

  @Test
  void theRowsInTheSinksDirectoryStayReadable() {
    job.given(spark -> spark.table("src.orders").write().parquet(job.out()))
        .under(in("orders"), out(ORDERS + ", tier string"));
    job.rejects(spark -> arriving(spark).start(job.out()), MISSING_OUTPUT_FIELD);

    assertThat(job.rows("SELECT * FROM parquet.`$OUT`")).hasSize(3);
  }

  @Test
  void aBatchFunctionsWritesAreJudgedByTheStreamsSources() {
    String out = job.out();
    Job.Code batches =
        spark ->
            arriving(spark)
                .option("checkpointLocation", job.fill("$D/offsets"))
                .foreachBatch(
                    (VoidFunction2<Dataset<Row>, Long>) (rows, id) -> rows.write().parquet(out))
                .start()
                .awaitTermination();

    job.under(out(ORDERS)).rejects(batches, UNDECLARED_INPUT);
    job.under(in("orders"), out(ORDERS)).passes(batches);
  }

  @Test
  void sinksThatKeepNothingPass() {
    job.under(out(ORDERS))
        .passes(spark -> arriving(spark).format("noop").start().awaitTermination())
        .passes(spark -> spark.range(1).write().format("noop").mode("append").save());

    assertThat(job.events(ContractValidationEvent.class)).isEmpty();
  }

  @Test
  void foreachIsRefused() {
    job.under(out(ORDERS))
        .rejects(spark -> arriving(spark).foreach(new Discard()).start(), UNVERIFIABLE_WRITE);
  }

  private DataStreamWriter<Row> arriving(SparkSession spark) {
    return spark
        .readStream()
        .schema(ORDERS)
        .parquet(job.fill("$IN/orders"))
        .writeStream()
        .trigger(Trigger.AvailableNow())
        .option("checkpointLocation", job.fill("$D/data/offsets"));
  }

  private static final class Discard extends ForeachWriter<Row> {
    private static final long serialVersionUID = 1;

    @Override
    public boolean open(long partition, long epoch) {
      return true;
    }

    @Override
    public void process(Row row) {}

    @Override
    public void close(Throwable failure) {}
  }
}
