package com.invaract.verification.notification;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.stream.Stream;

/** Sinks as a job gets them: from the text of a file. */
final class Sinks {
  static final String PACKAGE = "com.invaract.verification.notification.";

  private Sinks() {}

  static NotificationSink from(String text) {
    return NotificationSinkFactory.create(NotificationConfig.parse(text, "notify.properties"))
        .orElseThrow();
  }

  /** {@code properties} are {@code key=value}, without the prefix. */
  static NotificationSink of(String sinkClass, String... properties) {
    return from(text(sinkClass, properties));
  }

  static String text(String sinkClass, String... properties) {
    return "sink.enabled=true\nsink.class="
        + PACKAGE
        + sinkClass
        + "\n"
        + Stream.of(properties).map(line -> "sink.property." + line + "\n").collect(joining());
  }

  /** Fails on every call. */
  public static final class Throwing implements NotificationSink {
    @Override
    public void publish(NotificationEvent event) {
      throw new NoClassDefFoundError(
          "while calling https://etl:hunter2@example.com/in?sig=hunter2\nforged line");
    }

    @Override
    public void flush(long timeoutMs) {
      throw new IllegalStateException("stuck");
    }
  }

  /** Quotes a secret when it refuses its properties. */
  public static final class Talkative implements NotificationSink {
    @Override
    public void configure(Map<String, String> properties) {
      throw new IllegalArgumentException("bad properties " + properties);
    }

    @Override
    public void publish(NotificationEvent event) {}
  }
}
