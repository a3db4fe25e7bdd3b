package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Jvm;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The guard on an executor in another JVM, which has the jar from {@code --jars} alone. */
class GuardIT {
  @TempDir Path folder;

  @Test
  void anExecutorStopsABadRow() throws Exception {
    List<String> spark = Jvm.plainSpark(Path.of("target"));
    // What a worker takes for an installed Spark.
    Files.createDirectories(folder.resolve("jars"));
    Files.createFile(folder.resolve("RELEASE"));

    Files.writeString(
        folder.resolve("contract.yaml"),
        Contracts.of(
            output(
                "ids", "lake/ids", "id long {constraints: [{type: pattern, regex: '^[0-3]$'}]}")));
    String insert = "INSERT INTO ids SELECT id FROM range(%d)";

    Jvm job =
        Jvm.submitSql(
            folder,
            spark,
            List.of(
                "--master=local-cluster[1,1,1024]",
                "--jars=" + Jvm.adapterJar(),
                "--conf=" + Jvm.EXTENSION,
                "--conf=spark.invaract.contract=contract.yaml",
                "--conf=spark.invaract.runtimeDataQuality=true",
                "--conf=spark.task.maxFailures=1",
                "--conf=spark.executor.extraClassPath=" + String.join(File.pathSeparator, spark),
                "--conf=spark.sql.codegen.fallback=false"),
            "CREATE TABLE ids (id long) USING json LOCATION '" + folder + "/lake/ids'",
            insert.formatted(3),
            "SELECT count(*) FROM ids",
            insert.formatted(5));

    assertThat(job.status()).as(job.output()).isEqualTo(1);
    assertThat(job.output())
        .contains(
            "Rows: [[3]]",
            "executor 0",
            "[RUNTIME_DATA_QUALITY_VIOLATION] Output field 'id' has the value '4'");
  }
}
