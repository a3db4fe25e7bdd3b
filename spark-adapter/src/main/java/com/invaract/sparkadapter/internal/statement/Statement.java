package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.sparkadapter.internal.shim.SchemaEvolution;
import com.invaract.sparkadapter.internal.statement.CommandTable.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.AnalysisOnlyCommand;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;

/**
 * The commands of one analyzed plan, with their effects.
 *
 * @param effects none of them harmless
 * @param ctes the definitions of a {@code WITH} that wraps the commands
 */
public record Statement(List<Effect> effects, List<CTERelationDef> ctes) {
  private static final String ELSEWHERE =
      "Run it from a job that has no contract, or make the same change with an INSERT, MERGE, UPDATE or DELETE.";

  /** Whether the plan holds a command. Takes constant time, since Spark caches the answer. */
  public static boolean isOne(LogicalPlan plan) {
    return plan instanceof Command
        || plan instanceof WriteToStream
        || plan.containsPattern(TreePattern.COMMAND());
  }

  public static Statement of(LogicalPlan plan, DatasetResolver datasets) {
    List<CTERelationDef> ctes = new ArrayList<>();
    List<Effect> effects = new ArrayList<>(1);
    for (LogicalPlan command : commands(plan, ctes)) {
      collect(effectOf(command, datasets), effects);
    }
    return new Statement(effects, ctes);
  }

  private static void collect(Effect effect, List<Effect> effects) {
    if (effect instanceof Effect.Several several) {
      several.effects().forEach(each -> collect(each, effects));
    } else if (!(effect instanceof Effect.Harmless)) {
      effects.add(refuseIfNameless(effect));
    }
  }

  /** The commands that Spark would run for this plan, in order. */
  public static List<LogicalPlan> commands(LogicalPlan plan) {
    return commands(plan, new ArrayList<>());
  }

  /** Whether commands that run inside this one are part of it, and so share its verdict. */
  public static boolean ownsNestedCommands(LogicalPlan command, DatasetResolver datasets) {
    return CommandTable.kindOf(command.getClass(), datasets.connectors())
        .filter(kind -> kind != Kind.HARMLESS && kind != Kind.DEFINITION)
        .isPresent();
  }

  private static List<LogicalPlan> commands(LogicalPlan plan, List<CTERelationDef> ctes) {
    List<LogicalPlan> commands = new ArrayList<>(1);
    Deque<LogicalPlan> pending = new ArrayDeque<>(List.of(plan));
    while (!pending.isEmpty()) {
      LogicalPlan node = pending.pop();
      if (node instanceof Command
          || node instanceof WriteToStream
          || PlanShim.runsDuringAnalysis(node)) {
        // Spark checks such a command once before its analysis is complete, and once after.
        if (!(node instanceof AnalysisOnlyCommand early) || early.isAnalyzed()) {
          commands.add(node);
        }
        continue;
      }
      if (node instanceof WithCTE with) {
        ctes.addAll(Scala.list(with.cteDefs()));
      }
      List<LogicalPlan> children = Scala.list(node.children());
      Collections.reverse(children);
      children.stream().filter(Statement::isOne).forEach(pending::push);
    }
    return commands;
  }

  private static Effect effectOf(LogicalPlan command, DatasetResolver datasets) {
    if (SchemaEvolution.isPending(command)) {
      return Effect.Refused.of(
          command,
          "has Spark alter its table's columns during analysis, before the write can be checked",
          "Add the columns with ALTER TABLE, which is checked, and then run this statement.");
    }
    Optional<Kind> kind =
        command instanceof WriteToStream
            ? Optional.of(Kind.INSPECTED)
            : CommandTable.kindOf(command.getClass(), datasets.connectors());
    if (kind.isEmpty()) {
      return Effect.Refused.of(
          command, "is a command that Invaract doesn't know, and it may change data", ELSEWHERE);
    }
    Optional<Effect> effect =
        switch (kind.get()) {
          case HARMLESS, MAINTENANCE -> Optional.of(Effect.NONE);
          case INSPECTED, DEFINITION -> inspect(command, datasets);
          case REFUSED -> Optional.empty();
        };
    return effect.orElseGet(() -> uncheckable(command, datasets));
  }

  private static Optional<Effect> inspect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof InsertIntoHadoopFsRelationCommand) {
      return datasets.connectors().any(Connector.class, each -> each.isWritingLoadFiles(datasets))
          ? Optional.of(Effect.NONE)
          : V1Writes.effect(command, datasets);
    }
    return V2RowChanges.effect(command, datasets)
        .or(
            () ->
                datasets
                    .connectors()
                    .first(Connector.class, connector -> connector.effect(command, datasets)))
        .or(() -> asSparkRunsIt(command, datasets));
  }

  /** The effect of one of Spark's own commands, with nothing that a connector adds to it. */
  public static Optional<Effect> asSparkRunsIt(LogicalPlan command, DatasetResolver datasets) {
    TableCreation creation = new TableCreation(command, datasets);
    return V1Writes.effect(creation.asCarriedOut(), datasets)
        .map(write -> Effect.all(write, creation.ofDroppedTable()))
        .or(() -> V2Writes.effect(command, datasets))
        .or(() -> ViewCommands.effect(command, datasets))
        .or(() -> V2Views.effect(command, datasets))
        .or(creation::effect)
        .or(() -> V1Removals.effect(command, datasets))
        .or(() -> V1Definitions.effect(command, datasets))
        .or(() -> V2Definitions.effect(command, datasets))
        .or(() -> StreamWrites.effect(command, datasets));
  }

  /** For a command that is known to change data in a way that no plan shows. */
  public static Effect.Refused uncheckable(LogicalPlan command, DatasetResolver datasets) {
    return Effect.Refused.of(
        command,
        "changes data in a way that can't be checked before it runs",
        datasets.connectors().any(Connector.class, Connector::isOutOfSight)
            ? "Delta's or Iceberg's jar was added after the session had started: give it to spark-submit, such as by --jars."
            : ELSEWHERE);
  }

  private static Effect refuseIfNameless(Effect effect) {
    if (effect instanceof Change change && !change.target().hasName()) {
      return new Effect.Refused(
          change.command(),
          "writes to "
              + change.target().location()
              + ", which has no path, table or topic that a contract could name",
          "Write through a catalog table, or give the writer the option that names its target, such as path, dbtable or topic.",
          null);
    }
    return effect;
  }
}
