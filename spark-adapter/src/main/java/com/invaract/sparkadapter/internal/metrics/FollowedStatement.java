package com.invaract.sparkadapter.internal.metrics;

import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.DatasetChange.Kind;
import com.invaract.enforcement.spi.Execution;
import com.invaract.enforcement.spi.Undo;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.provenance.StatementOutcomes.Ending;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.RenameBack;
import com.invaract.sparkadapter.internal.statement.Rollback;
import com.invaract.sparkadapter.internal.statement.RunningWrite;
import com.invaract.sparkadapter.internal.statement.TableCommit;
import com.invaract.sparkadapter.internal.statement.WriteCounts;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.jspecify.annotations.Nullable;

/** How one statement ends, and the commits that it makes. */
final class FollowedStatement implements Execution, RunningWrite {
  private final FollowedStatements all;
  private final DatasetResolver datasets;
  private final List<DatasetChange> changes;
  private final long thread = Thread.currentThread().getId();
  private final List<TableCommit> commits = new CopyOnWriteArrayList<>();

  /** Dropped once it is followed, so that it keeps no plan alive. */
  private List<LogicalPlan> commands;

  private volatile @Nullable Ending ending;

  /** Whether the table said that it had nothing to commit, and said nothing else afterwards. */
  private volatile boolean foundNothing;

  FollowedStatement(
      FollowedStatements all,
      List<LogicalPlan> commands,
      List<DatasetChange> changes,
      DatasetResolver datasets) {
    this.all = all;
    this.commands = commands;
    this.datasets = datasets;
    this.changes = changes;
  }

  @Override
  public void follow() {
    if (commands.stream()
        .anyMatch(each -> each instanceof WriteToStream || PlanShim.runsDuringAnalysis(each))) {
      // Neither has an execution whose end tells the outcome.
      ending = Ending.SUCCEEDED;
    } else {
      all.follow(commands, this);
    }
    commands = List.of();
  }

  @Override
  public Progress progress() {
    if (ending == null) {
      all.catchUp();
    }
    Ending known = ending;
    if (known == null) {
      return Progress.RUNNING;
    }
    boolean onlyHalfWrites =
        changes.stream()
            .allMatch(change -> change.kind() == Kind.DELETE || change.kind() == Kind.UPDATE);
    // A statement may fail after its commit, which stands all the same.
    if (onlyHalfWrites && !commits.isEmpty()) {
      return Progress.COMPLETED;
    }
    return switch (known) {
      case SUCCEEDED ->
          (onlyHalfWrites && foundNothing) ? Progress.CHANGED_NOTHING : Progress.COMPLETED;
      case NOT_RUN -> Progress.CHANGED_NOTHING;
      case FAILED, PARTLY_RUN -> Progress.FAILED;
    };
  }

  @Override
  public Optional<Undo> undo(DatasetChange change) {
    DatasetRef from = change.from();
    if (from != null) {
      CatalogIdentity before = from.catalog();
      CatalogIdentity after = change.target().catalog();
      return (before == null || after == null)
          ? Optional.empty()
          : Optional.of(new RenameBack(before, after, change.isView(), datasets.session()));
    }
    // Iceberg changes a table's columns without a snapshot. Any other change must have been seen.
    if (!change.canBeRestored()
        || change.kind() == Kind.DROP
        || (commits.isEmpty() && change.kind() != Kind.ALTER)) {
      return Optional.empty();
    }
    return datasets
        .connectors()
        .first(Connector.class, connector -> connector.versions(change.target(), datasets))
        .map(versions -> new Rollback(versions, List.copyOf(commits)));
  }

  void ended(Ending outcome) {
    ending = outcome;
  }

  boolean runsOnThisThread() {
    return thread == Thread.currentThread().getId();
  }

  /** Only counts depend on this, and none are kept here. */
  @Override
  public Operation operation() {
    return Operation.WRITE;
  }

  @Override
  public boolean mayDeleteRows() {
    return true;
  }

  @Override
  public void report(WriteCounts outcome) {
    foundNothing = outcome.equals(WriteCounts.NOTHING);
  }

  @Override
  public void committed(TableCommit commit) {
    commits.add(commit);
  }
}
