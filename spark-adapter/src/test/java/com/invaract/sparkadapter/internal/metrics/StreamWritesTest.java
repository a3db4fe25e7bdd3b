package com.invaract.sparkadapter.internal.metrics;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.WriteEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Properties;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.streaming.DataStreamWriter;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StreamWritesTest {
  @RegisterExtension final Job job = new Job();

  @ParameterizedTest
  @CsvSource({"parquet, $OUT", "delta, $OUT", "iceberg, ice.$DB.t"})
  @Tag("core")
  void eachBatchThatWroteRowsGivesOne(String format, String declared) throws Exception {
    Technology.assumeInstalled(format);
    job.under(output("result", declared, "id long"));
    DataStreamWriter<Row> writer = batchesOf("1\n2", "-1", "3").format(format);

    (format.equals("iceberg") ? writer.toTable(job.fill(declared)) : writer.start(job.out()))
        .awaitTermination();

    List<WriteEvent> writes = job.events(WriteEvent.class);
    assertThat(job.events(ContractValidationEvent.class)).hasSize(1);
    assertThat(writes)
        .extracting(WriteEvent::format, WriteEvent::saveMode, WriteEvent::rowCount)
        .containsExactly(tuple(format, SaveMode.APPEND, 2L), tuple(format, SaveMode.APPEND, 1L));
    assertThat(writes)
        .allSatisfy(
            write -> {
              assertThat(write.fileCount()).isEqualTo(1);
              assertThat(write.bytesWritten()).isPositive();
              assertThat(write.icebergSnapshotId() != null).isEqualTo(format.equals("iceberg"));
            });
    assertThat(writes.get(1).deltaVersion()).isEqualTo(format.equals("delta") ? 2L : null);
  }

  @Test
  void foreachBatchGivesOneForEachWriteThatItMakes() throws Exception {
    job.under(out("id long"), output("table", "$JDBC/t", "id long"));
    String out = job.out();
    String url = job.fill("$JDBC");
    VoidFunction2<Dataset<Row>, Long> store =
        (batch, id) -> {
          batch.write().mode("append").parquet(out);
          batch.write().mode("append").jdbc(url, "t", new Properties());
        };

    batchesOf("1\n2", "3").foreachBatch(store).start().awaitTermination();

    assertThat(job.events(WriteEvent.class))
        .extracting(WriteEvent::format, WriteEvent::rowCount)
        .containsExactly(
            tuple("parquet", 2L), tuple("jdbc", 2L), tuple("parquet", 1L), tuple("jdbc", 1L));
  }

  /** One batch for each text, less its negative ids. */
  private DataStreamWriter<Row> batchesOf(String... texts) throws IOException {
    Path source = Files.createDirectories(Path.of(job.fill("$D/source")));
    long now = System.currentTimeMillis();
    for (int i = 0; i < texts.length; i++) {
      Files.setLastModifiedTime(
          Files.writeString(source.resolve(i + ".csv"), texts[i]),
          FileTime.fromMillis(now + 1000L * i));
    }
    return job.spark()
        .readStream()
        .schema("id long")
        .option("maxFilesPerTrigger", 1)
        .csv(source.toString())
        .where("id > 0")
        .writeStream()
        .trigger(Trigger.AvailableNow())
        .option("checkpointLocation", job.fill("$D/checkpoint"));
  }
}
