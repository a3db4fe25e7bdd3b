package com.invaract.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.invaract.cli.internal.CheckCommand;
import com.invaract.cli.internal.DiffCommand;
import com.invaract.cli.internal.LintCommand;
import com.invaract.cli.internal.MergeCommand;
import com.invaract.cli.internal.ReportCommand;
import com.invaract.cli.internal.ValidateCommand;
import com.invaract.cli.internal.output.CommandResult;
import com.invaract.cli.internal.output.OutputText;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point of the runnable jar. */
@Command(
    name = "invaract",
    description = "Works with data contracts and their events.",
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    usageHelpWidth = 100,
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:fine", "1:findings", "2:misuse, or a file that can't be read"},
    subcommands = {
      ValidateCommand.class,
      DiffCommand.class,
      MergeCommand.class,
      LintCommand.class,
      CheckCommand.class,
      ReportCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, UTF_8));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true);
    int status = CommandResult.MISUSE;
    try {
      status = run(out, err, args);
    } catch (OutOfMemoryError e) {
      // The JVM's own status would be 1, which means findings.
      err.println("invaract: out of memory; give Java more with -Xmx");
    }
    System.exit(status);
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Main())
          .setOut(out)
          .setErr(err)
          .setCaseInsensitiveEnumValuesAllowed(true)
          .setExpandAtFiles(false)
          .setParameterExceptionHandler(
              (e, unused) -> {
                CommandLine command = e.getCommandLine();
                err.println("invaract: " + OutputText.visible(String.valueOf(e.getMessage())));
                UnmatchedArgumentException.printSuggestions(e, err);
                if (command.getParent() == null) {
                  command.usage(err);
                } else {
                  err.println("Try 'invaract " + command.getCommandName() + " --help'.");
                }
                return CommandResult.MISUSE;
              })
          .setExecutionExceptionHandler(
              (e, command, unused) -> {
                err.println("invaract: internal error");
                e.printStackTrace(err);
                return CommandResult.MISUSE;
              })
          .execute(args);
    } finally {
      out.flush();
      err.flush();
    }
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"invaract " + requireNonNullElse(version, "(unpackaged)")};
    }
  }
}
