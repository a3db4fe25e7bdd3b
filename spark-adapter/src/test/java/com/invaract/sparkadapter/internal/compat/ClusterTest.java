package com.invaract.sparkadapter.internal.compat;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClusterTest {
  @Test
  void anyPatchOfTheSameSparkFitsAndNoOtherDoes() {
    assertThat(Cluster.mismatch(Built.SPARK + ".9-vendor-1", Built.SCALA + ".20")).isEmpty();
    assertThat(Cluster.mismatch("3.4.1", "2.12.17").orElseThrow())
        .contains("Spark 3.4.1", "This release has jars for");
  }
}
