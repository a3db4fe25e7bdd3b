package com.invaract.sparkadapter.internal.shim;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("linkage")
class SparkVersionCheckTest {
  @Test
  void theJarFitsTheSparkThatTestsIt() {
    assertThat(SparkVersionCheck.mismatch()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"2.12, 3.5.9-vendor-1", "2.13, 3.5.0", "2.13, 4.0.7", "2.13, 4.3.1"})
  void anyPatchOfASupportedSparkFits(String scala, String spark) {
    assertThat(SparkVersionCheck.mismatch(scala, spark, scala + ".20")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "2.12, 3.4.1, 2.12.17, This release has jars for",
    "2.13, 4.4.0, 2.13.18, This release has jars for",
    "2.13, 4.10.0, 2.13.18, This release has jars for",
    "2.13, 3.5.1, 2.12.18, Use invaract-spark-adapter_2.12.",
    "2.12, 3.5.1, 2.13.8, Use invaract-spark-adapter_2.13."
  })
  void anyOtherIsNamed(String jar, String spark, String scala, String advice) {
    assertThat(SparkVersionCheck.mismatch(jar, spark, scala).orElseThrow())
        .contains("runs on Spark " + spark, advice);
  }
}
