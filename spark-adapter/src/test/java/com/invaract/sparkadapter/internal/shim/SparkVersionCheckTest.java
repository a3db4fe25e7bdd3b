package com.invaract.sparkadapter.internal.shim;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SparkVersionCheckTest {
  @Test
  void anyPatchOfTheSameSparkFitsAndNoOtherDoes() {
    assertThat(
            SparkVersionCheck.mismatch(
                BuildTarget.SPARK + ".9-vendor-1", BuildTarget.SCALA + ".20"))
        .isEmpty();
    assertThat(SparkVersionCheck.mismatch("3.4.1", "2.12.17").orElseThrow())
        .contains("Spark 3.4.1", "This release has jars for");
  }
}
