package com.invaract.verification.spi.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class TopicPatternTest {
  private static final String TOPIC = "kafka://broker:9092/" + "a".repeat(60) + "-";

  private static boolean reads(String pattern) {
    DatasetRef subscription =
        DatasetRef.of(new Address.Topic(List.of("broker:9092"), pattern, true), "kafka");
    return new LocationIndex<>(List.of(TOPIC), location -> location, "file:")
        .find(subscription, LocationIndex.Depth.ANYTHING)
        .isPresent();
  }

  @Test
  void aPatternThatBacktracksIsDecidedOrRefused() {
    assertThat(reads("(.*a){20}-")).isTrue();
    assertThat(reads("(.*a){20}")).isFalse();
    assertThatThrownBy(() -> reads("(.*a){20}\\1")).hasMessageContaining("too many steps");
  }
}
