package com.invaract.enforcement.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import org.junit.jupiter.api.Test;

class RedactedCauseTest {
  @Test
  void keepsTheClassAndTheStackButNoQuotedText() {
    Throwable parsing = catchThrowable(() -> Integer.parseInt("hunter2"));
    Throwable shown = RedactedCause.of(new IllegalStateException(parsing));
    assertThat(shown).hasMessage("java.lang.IllegalStateException");
    assertThat(shown.getCause()).hasMessage("java.lang.NumberFormatException");
    assertThat(shown.getCause().getStackTrace()).isEqualTo(parsing.getStackTrace());
  }

  @Test
  void leavesAnErrorThatQuotesNothing() {
    Throwable missing = new NoClassDefFoundError("org/example/Catalog");
    assertThat(RedactedCause.of(missing)).isSameAs(missing);
  }
}
