package com.invaract.verification.notification;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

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

  /** Compiles a user's sink, next to its source. */
  static void compile(Path source) {
    String[] arguments = {
      "-proc:none", "-cp", System.getProperty("java.class.path"), source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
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
