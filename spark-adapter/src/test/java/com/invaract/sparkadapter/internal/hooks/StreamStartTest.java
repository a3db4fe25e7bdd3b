package com.invaract.sparkadapter.internal.hooks;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.UNDECLARED_INPUT;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.MemoryCatalog;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractValidationEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.ForeachWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class StreamStartTest {
  @RegisterExtension final Job job = new Job().interpreted().strict();

  @ParameterizedTest
  @EnumSource(names = {"FILES", "DELTA", "ICEBERG"})
  @Tag("core")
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

  @ParameterizedTest
  @EnumSource(names = {"FILES", "DELTA", "ICEBERG"})
  void aTableThatAnEarlierCallMadeStays(Technology technology) {
    String table = job.fill(technology.table("t"));
    job.under(in("orders"), output("t", table, ORDERS + ", tier string"));
    DataStreamWriter<Row> writer = arriving(job.spark()).format(technology.provider());
    // Spark refuses this mode after it has created the table, and before the check.
    assertThatThrownBy(() -> writer.outputMode("complete").toTable(table))
        .isInstanceOf(AnalysisException.class);

    job.rejects(spark -> writer.outputMode("append").toTable(table), MISSING_OUTPUT_FIELD);
    assertThat(job.rows("SELECT * FROM " + table)).isEmpty();
  }

  @Test
  void aNewTableIsFoundHoweverItsNameIsSpelled() {
    job.under(in("orders"), output("t", "$DB.mixed", ORDERS + ", tier string"))
        .rejects(spark -> arriving(spark).toTable("MiXed"), MISSING_OUTPUT_FIELD);
  }

  @Test
  void aNewTableOverOlderFilesGoesOnlyIfTheyStay() {
    String directory = job.fill("$ICE/$DB/t");
    job.given(spark -> spark.table("src.orders").write().parquet(directory))
        .under(in("orders"), output("t", "$ICE/$DB/t", ORDERS + ", tier string"));
    job.rejects(
        spark -> arriving(spark).option("path", directory).toTable("external"),
        MISSING_OUTPUT_FIELD);

    Set<String> before = job.state();
    assertThat(rejected(spark -> arriving(spark).format("iceberg").toTable(job.fill("ice.$DB.t"))))
        .contains(job.fill("Left in place: the new table ice.$DB.t"));
    assertThat(job.state()).containsAll(before);
  }

  @Test
  void directoriesStayAndAreNamed() {
    job.under(in("orders"), out(ORDERS + ", tier string"));

    assertThat(rejected(spark -> arriving(spark).start(job.out())))
        .contains(job.fill("$OUT; the empty directory "), job.fill("$D/offsets."));
    assertThat(Path.of(job.out())).isEmptyDirectory();
    assertThat(Path.of(job.fill("$D/offsets"))).isEmptyDirectory();
  }

  @Test
  void theLogOfAStreamThatHasNotCommittedYetStays() throws Exception {
    String source = Files.createDirectories(Path.of(job.fill("$D/source"))).toString();
    job.under(in("orders"), out(ORDERS + ", tier string"));
    StreamingQuery running =
        job.plain()
            .readStream()
            .schema(ORDERS)
            .parquet(source)
            .writeStream()
            .option("checkpointLocation", job.fill("$D/running"))
            .start(job.out());
    try {
      assertThat(rejected(spark -> arriving(spark).start(job.out()))).contains("the empty log");
    } finally {
      running.stop();
    }
    // Its checkpoint is all that shows of a stream in another driver, alive or killed.
    assertThat(
            rejected(
                spark ->
                    arriving(spark)
                        .option("checkpointLocation", job.fill("$D/running"))
                        .start(job.out())))
        .contains("the empty log");
    assertThat(Path.of(job.out(), "_spark_metadata")).isDirectory();
  }

  @Test
  void aStepOfTheUndoThatFailsIsNamedAndTheNextCallDropsNothing() {
    job.set("spark.sql.catalog.stuck", StuckCatalog.class.getName())
        .under(in("orders"), output("t", "stuck.$DB.t", ORDERS + ", tier string"));
    Job.Code start = spark -> arriving(spark).toTable(job.fill("stuck.$DB.t"));

    assertThat(rejected(start))
        .contains("perhaps the new table, after IllegalStateException", "the empty directory")
        .doesNotContain("hunter2");
    assertThat(rejected(start)).doesNotContain("the new table");
  }

  /** A catalog that can't drop. */
  public static final class StuckCatalog extends DelegatingCatalogExtension {
    public StuckCatalog() {
      setDelegateCatalog(new MemoryCatalog());
    }

    @Override
    public String name() {
      return "stuck";
    }

    @Override
    public boolean dropTable(Identifier name) {
      throw new IllegalStateException("password=hunter2");
    }
  }

  private String rejected(Job.Code start) {
    return Job.rejection(catchThrowable(() -> job.passes(start))).getMessage();
  }

  @Test
  @Tag("core")
  void aBatchFunctionsWritesAreJudgedByTheStreamsSources() {
    String out = job.out();
    Job.Code batches =
        spark ->
            arriving(spark)
                .foreachBatch(
                    (VoidFunction2<Dataset<Row>, Long>) (rows, id) -> rows.write().parquet(out))
                .start()
                .awaitTermination();

    job.under(out(ORDERS)).rejects(batches, UNDECLARED_INPUT);
    job.under(in("orders"), out(ORDERS)).passes(batches);
  }

  @Test
  @Tag("core")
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
        .option("checkpointLocation", job.fill("$D/offsets"));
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
