package com.invaract.cli.internal;

import static java.util.Objects.requireNonNull;

import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.JUnitOutput;
import com.invaract.cli.internal.output.JsonOutput;
import com.invaract.cli.internal.output.TextOutput;
import com.invaract.contract.InvalidFileException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * Gives a subcommand {@code --format} and its exit status. To add one, extend this, return what it
 * found from {@link #run}, and list the class in {@code Main}.
 */
public abstract class Subcommand implements Callable<Integer> {
  /** How an outcome is printed. */
  enum Format {
    TEXT,
    JSON,
    JUNIT
  }

  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (the default), json or junit.")
  private Format format = Format.TEXT;

  /**
   * Does the work, and prints nothing.
   *
   * @throws InvalidFileException when a file that the whole command needs can't be used
   */
  protected abstract CommandResult run();

  /** Prints the text form. By default that is each finding, then the summary. */
  protected void printText(CommandResult outcome, PrintWriter out, PrintWriter err) {
    TextOutput.print(outcome, out);
  }

  /** For options that don't go together. It is reported as any other mistake in the arguments. */
  protected final ParameterException misuse(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }

  protected final PrintWriter err() {
    return requireNonNull(spec).commandLine().getErr();
  }

  @Override
  public final Integer call() {
    CommandSpec command = requireNonNull(spec);
    PrintWriter out = command.commandLine().getOut();
    long start = System.nanoTime();
    CommandResult outcome;
    try {
      outcome = run();
    } catch (InvalidFileException e) {
      outcome = CommandResult.stopped(command.name(), e.problems());
      if (format == Format.TEXT) {
        TextOutput.print(outcome, err());
        return outcome.exitStatus();
      }
    }
    switch (format) {
      case TEXT -> printText(outcome, out, err());
      case JSON -> JsonOutput.print(command.name(), outcome, out);
      case JUNIT ->
          JUnitOutput.print(
              command.name(), outcome, Duration.ofNanos(System.nanoTime() - start), out);
    }
    return outcome.exitStatus();
  }
}
