package com.invaract.sparkadapter.internal.review;

import com.invaract.contract.SaveMode;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.DatasetChange.Kind;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.provenance.ScratchUpdate;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.DirectoryLookup;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Effect.ViewAction;
import com.invaract.sparkadapter.internal.statement.EmptyTables;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplaceTable;
import org.apache.spark.sql.catalyst.plans.logical.TruncateTable;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTableAsSelectPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.command.TruncateTableCommand;

/**
 * Tells which datasets a statement creates, fills, empties, renames or drops.
 *
 * @param commands the statement's commands. Only inserts come several at a time
 */
public record DatasetChanges(List<LogicalPlan> commands, JobRun run, DatasetResolver datasets) {
  /** The review adds the outputs that lose their files with another dataset's directory. */
  public List<DatasetChange> of(Statement statement, StatementReview review) {
    List<DatasetChange> changes = new ArrayList<>(1);
    for (Effect effect : statement.effects()) {
      if (effect instanceof Change change) {
        of(change).ifPresent(changes::add);
      } else if (effect instanceof Effect.Refused refused && refused.target() != null) {
        changes.add(change(Kind.ADOPT, refused.command(), refused.target()));
      } else if (effect instanceof Effect.Adoption table
          && (run.isDryRun() || run.roles().isOutput(table.target()))
          && table.findsFiles().getAsBoolean()) {
        changes.add(change(Kind.ADOPT, table.command(), table.target()));
      }
    }
    if (changes.isEmpty() && commands.size() == 1) {
      ofView(statement.effects()).or(this::ofEmptyTable).ifPresent(changes::add);
    }
    for (StatementReview.Entry entry : review.writes()) {
      DatasetRef target = entry.change().target();
      if (entry.change().operation() == Operation.REMOVE
          && changes.stream()
              .noneMatch(known -> target.equals(known.target()) || target.equals(known.from()))) {
        changes.add(
            new DatasetChange(Kind.DROP, entry.change().command(), target, null, false, false));
      }
    }
    return changes;
  }

  static boolean isDrop(Change change) {
    return change.operation() == Operation.REMOVE && change.command().startsWith("DropTable");
  }

  /** The table as it was, if the change is a rename. */
  static Optional<DatasetRef> oldName(Change change) {
    return (change.content() instanceof WritePayload.Moved moved
            && change.saveMode() == null
            && !moved.from().addresses().equals(change.target().addresses()))
        ? Optional.of(moved.from())
        : Optional.empty();
  }

  static boolean emptiesItsTable(LogicalPlan command) {
    return command instanceof TruncateTable
        || (command instanceof TruncateTableCommand truncate && truncate.partitionSpec().isEmpty());
  }

  /** Whether the rows go to a branch or wait to be published, so that a plain read misses them. */
  static boolean goAside(List<LogicalPlan> commands, DatasetResolver datasets) {
    return commands.stream()
        .allMatch(
            command ->
                datasets
                    .connectors()
                    .any(Connector.class, each -> each.writesAside(command, datasets)));
  }

  private Optional<DatasetChange> of(Change change) {
    DatasetRef target = change.target();
    Optional<DatasetRef> from = oldName(change);
    if (from.isPresent()) {
      return Optional.of(
          new DatasetChange(
              Kind.RENAME, change.command(), target, from.get(), false, keepsVersions(target)));
    }
    if (change.saveMode() == SaveMode.IGNORE && target.catalog() != null) {
      return exists(target)
          ? Optional.empty()
          : Optional.of(change(Kind.CREATE, change.command(), target));
    }
    Kind kind = (keepsVersions(target) && goAside(commands, datasets)) ? Kind.ALTER : kind(change);
    return Optional.of(change(kind, change.command(), target));
  }

  private Kind kind(Change change) {
    return switch (change.operation()) {
      case WRITE -> ofWrite(change);
      case MERGE -> insertsNothing(change) ? Kind.UPDATE : Kind.WRITE;
      case UPDATE -> Kind.UPDATE;
      case DELETE -> Kind.DELETE;
      case REMOVE ->
          isDrop(change)
              ? Kind.DROP
              : emptiesItsTable(commands.get(0)) ? Kind.TRUNCATE : Kind.DELETE;
      case ALTER ->
          commands.get(0) instanceof ReplaceTable
              ? Kind.TRUNCATE
              : (change.saveMode() == SaveMode.OVERWRITE
                      || change.content() instanceof WritePayload.Adopted)
                  ? Kind.ADOPT
                  : Kind.ALTER;
    };
  }

  private Kind ofWrite(Change change) {
    LogicalPlan command = commands.get(0);
    if (command instanceof WriteToStream) {
      return Kind.WRITE;
    }
    boolean mayCreate =
        command instanceof V2CreateTableAsSelectPlan
            || change.command().endsWith("AsSelectCommand");
    if (change.saveMode() == SaveMode.ERROR
        || (mayCreate && needsLookup(change.target()) && !exists(change.target()))) {
      return Kind.CREATE;
    }
    return change.replacesAllRows() ? Kind.REPLACE : Kind.WRITE;
  }

  private static boolean insertsNothing(Change merge) {
    return merge.content() instanceof WritePayload.RowChange rows
        && rows.plan().actions().stream()
            .noneMatch(action -> action.effect() == RowChangePlan.Effect.INSERT);
  }

  private Optional<DatasetChange> ofView(List<Effect> effects) {
    if (effects.isEmpty()
        || !(effects.get(effects.size() - 1) instanceof Effect.Definition view)
        || view.viewAction() == null) {
      return Optional.empty();
    }
    String command = view.command();
    boolean drops = view.viewAction() == ViewAction.DROP;
    if (!drops
        && effects.get(0) instanceof Effect.Definition old
        && old.viewAction() == ViewAction.DROP) {
      return Optional.of(
          new DatasetChange(Kind.RENAME, command, view.target(), old.target(), true, false));
    }
    return (drops || view.changesInput().getAsBoolean())
        ? Optional.of(
            new DatasetChange(
                drops ? Kind.DROP : Kind.REPLACE, command, view.target(), null, true, false))
        : Optional.empty();
  }

  private Optional<DatasetChange> ofEmptyTable() {
    LogicalPlan command = commands.get(0);
    return EmptyTables.createdBy(command, datasets)
        .filter(table -> needsLookup(table) && !exists(table))
        .map(table -> change(Kind.CREATE_EMPTY, command.nodeName(), table));
  }

  /** Only a draft and a stage depend on whether a table is new, which costs a catalog call. */
  private boolean needsLookup(DatasetRef table) {
    return run.isDryRun() || run.roles().isStage(table);
  }

  private boolean exists(DatasetRef table) {
    return table.addresses().stream()
        .filter(Address.Table.class::isInstance)
        .findFirst()
        .map(
            name -> new DirectoryLookup(datasets).table(((Address.Table) name).parts()).isPresent())
        .orElse(true);
  }

  private static boolean keepsVersions(DatasetRef table) {
    return ScratchUpdate.keepsVersions(table);
  }

  private static DatasetChange change(Kind kind, String command, DatasetRef target) {
    return new DatasetChange(kind, command, target, null, false, keepsVersions(target));
  }
}
