package com.invaract.beam;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.testing.Checkout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shaded jar on a class path that has neither Iceberg's, Kafka's nor Google's IOs. */
class BeamDemoIT {
  @Test
  void theDemoPassesAndIsThenStoppedWithTheFindingsInTheManual(@TempDir Path folder)
      throws Exception {
    Path log = folder.resolve("demo.log");
    Process demo =
        new ProcessBuilder("bash", Checkout.file("dev/beam-demo").toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();

    assertThat(demo.waitFor(10, TimeUnit.MINUTES)).isTrue();
    assertThat(demo.exitValue()).as(Files.readString(log)).isZero();
    assertThat(Files.readString(log))
        .contains("DE: 2 orders, 359.90", "Every file of the output is as it was.")
        .contains(BeamManualTest.block("text").lines().toList());
    assertThat(Files.readString(Path.of("target/beam.classpath")))
        .doesNotContain("iceberg", "kafka", "google-cloud-platform");
  }
}
