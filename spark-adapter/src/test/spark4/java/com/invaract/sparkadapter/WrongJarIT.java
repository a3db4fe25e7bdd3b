package com.invaract.sparkadapter;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each jar on the other's Spark. Maven has built the module for Spark 3.5 by now. */
class WrongJarIT {
  private static final Path SPARK_3 = Path.of("../target").toAbsolutePath().normalize();

  @TempDir Path folder;

  @Test
  void theJarForSpark3StopsAJobOnSpark4() throws Exception {
    String name = Path.of(Jvm.adapterJar()).getFileName().toString().replace("_2.13", "_2.12");
    Jvm job = submit(Path.of("target"), SPARK_3.resolve(name).toString(), "contract=any.yaml");

    assertThat(job.status()).isEqualTo(1);
    assertThat(job.output())
        .contains("this jar is for Spark 3.5", "Use invaract-spark-adapter_2.13.")
        .doesNotContain("The session is up.");
  }

  @Test
  void theJarForSpark4OnlyWarnsInADryRunOnSpark3() throws Exception {
    Jvm job = submit(SPARK_3, Jvm.adapterJar(), "dryRun=true");

    assertThat(job.status()).as(job.output()).isZero();
    assertThat(job.output()).contains("Use invaract-spark-adapter_2.12.", "The session is up.");
  }

  private Jvm submit(Path cluster, String jar, String setting) throws Exception {
    return Jvm.submitSql(
        folder,
        Jvm.plainSpark(cluster),
        List.of("--jars=" + jar, "--conf=" + Jvm.EXTENSION, "--conf=spark.invaract." + setting));
  }
}
