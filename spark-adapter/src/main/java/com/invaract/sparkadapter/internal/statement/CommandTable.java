package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.dataset.Connectors;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Known commands, by exact class name. A subclass may do anything, so it counts as unknown. */
public record CommandTable(Map<String, Kind> kinds) {
  public static final CommandTable EMPTY = new CommandTable(Map.of());
  public static final String LOGICAL = "org.apache.spark.sql.catalyst.plans.logical.";

  /** How a command is treated. */
  public enum Kind {
    HARMLESS,
    /** Rewrites a table's files and not its rows, through nested writes that are its own. */
    MAINTENANCE,
    /** Its effect depends on its arguments. */
    INSPECTED,
    /** Its effect on a catalog depends on its arguments, and it runs no commands of its own. */
    DEFINITION,
    REFUSED
  }

  /** This table and more commands, whose names follow the prefix and are parted by white space. */
  public CommandTable with(Kind kind, String prefix, String names) {
    Map<String, Kind> more = new HashMap<>(kinds);
    for (String name : names.split("\\s+", -1)) {
      more.put(prefix + name, kind);
    }
    return new CommandTable(more);
  }

  /** Empty for a command that neither Spark's table nor a connector's has. */
  public static Optional<Kind> kindOf(Class<?> command, Connectors connectors) {
    return SparkCommandTable.TABLE
        .find(command)
        .or(() -> connectors.first(Connector.class, each -> each.commands().find(command)));
  }

  private Optional<Kind> find(Class<?> command) {
    return Optional.ofNullable(kinds.get(command.getName()));
  }
}
