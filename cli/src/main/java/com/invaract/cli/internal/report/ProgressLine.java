package com.invaract.cli.internal.report;

import com.invaract.cli.internal.output.OutputText;
import java.io.Console;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.function.LongConsumer;

/** A count that rewrites itself on a terminal, and is wiped at the end. Elsewhere it is silent. */
public final class ProgressLine implements LongConsumer, AutoCloseable {
  private static final int STEP = 10_000;

  private final PrintWriter err;
  private final boolean terminal;
  private int shown;

  public ProgressLine(PrintWriter err, boolean terminal) {
    this.err = err;
    this.terminal = terminal;
  }

  /** From Java 22 there may be a console without a terminal, and a new method tells which. */
  public static boolean onTerminal() {
    Optional<Console> console = Optional.ofNullable(System.console());
    try {
      return console.isPresent()
          && (Boolean) Console.class.getMethod("isTerminal").invoke(console.get());
    } catch (ReflectiveOperationException beforeJava22) {
      return true;
    }
  }

  @Override
  public void accept(long events) {
    if (terminal && events % STEP == 0) {
      String line = OutputText.count(events, "event") + " read";
      shown = line.length();
      err.append("\r").append(line).flush();
    }
  }

  @Override
  public void close() {
    if (shown > 0) {
      err.append("\r").append(" ".repeat(shown)).append("\r").flush();
    }
  }
}
