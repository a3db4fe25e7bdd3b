package com.invaract.verification.notification;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.testing.Conditions;
import com.invaract.verification.notification.testing.Events;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A JVM of its own that publishes some events and ends. */
final class ChildJob {
  enum Ending {
    FLUSH,
    FLUSH_IN_SHUTDOWN_HOOK,
    NO_FLUSH
  }

  private ChildJob() {}

  static Process start(Path config, int events, Ending ending) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx32m",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            ChildJob.class.getName(),
            config.toString(),
            String.valueOf(events),
            ending.name())
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(config.resolveSibling("job.log").toFile()))
        .start();
  }

  static void assertEndsWell(Process job) throws InterruptedException {
    try {
      assertThat(job.waitFor(Conditions.PATIENCE_MS, TimeUnit.MILLISECONDS)).isTrue();
      assertThat(job.exitValue()).isZero();
    } finally {
      job.destroyForcibly();
    }
  }

  public static void main(String[] args) {
    NotificationSink sink =
        NotificationSinkFactory.create(NotificationConfig.load(Path.of(args[0]))).orElseThrow();
    Runnable publish =
        () ->
            IntStream.range(0, Integer.parseInt(args[1]))
                .forEach(n -> sink.publish(Events.write(n)));
    Runnable publishAndFlush =
        () -> {
          publish.run();
          sink.flush(500);
        };
    switch (Ending.valueOf(args[2])) {
      case FLUSH -> publishAndFlush.run();
      case FLUSH_IN_SHUTDOWN_HOOK ->
          Runtime.getRuntime().addShutdownHook(new Thread(publishAndFlush));
      case NO_FLUSH -> publish.run();
    }
  }
}
