package com.invaract.compatibility;

import com.invaract.cli.Main;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine;

/** Describes each command's flags. */
final class CommandLineUsage {
  private CommandLineUsage() {}

  static CommandLine commandLine() {
    return new CommandLine(Main.class).setCaseInsensitiveEnumValuesAllowed(true);
  }

  static Snapshot describe() {
    Map<String, List<String>> commands = new TreeMap<>();
    commandLine()
        .getSubcommands()
        .forEach(
            (name, command) ->
                commands.put(
                    name,
                    command.getCommandSpec().optionsMap().keySet().stream().sorted().toList()));
    return new Snapshot(commands);
  }
}
