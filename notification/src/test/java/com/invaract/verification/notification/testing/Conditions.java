package com.invaract.verification.notification.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Waiting for, and bringing about, states of the machine. */
public final class Conditions {
  /** For a flush that is expected to finish early. */
  public static final long PATIENCE_MS = 60_000;

  private Conditions() {}

  public static void eventually(Callable<Boolean> condition) throws Exception {
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(PATIENCE_MS);
    while (!condition.call()) {
      assertThat(end - System.nanoTime()).as("time left for the condition").isPositive();
      Thread.sleep(10);
    }
  }

  /** A loopback port that was just open, and that nothing listens on now. */
  public static int closedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public static List<Thread> threadsNamed(String part) {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().contains(part))
        .toList();
  }
}
