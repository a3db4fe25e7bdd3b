package com.invaract.sparkadapter.internal.run;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.Execution;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.enforcement.spi.StatementId;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.dataset.Connectors;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.guard.RejectionListener;
import com.invaract.sparkadapter.internal.guard.WriteGuards;
import com.invaract.sparkadapter.internal.metrics.FollowedStatements;
import com.invaract.sparkadapter.internal.metrics.WriteTracker;
import com.invaract.sparkadapter.internal.provenance.DraftFacts;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.provenance.SourceTracer;
import com.invaract.sparkadapter.internal.review.DatasetChanges;
import com.invaract.sparkadapter.internal.review.ScratchWrites;
import com.invaract.sparkadapter.internal.review.StatementReview;
import com.invaract.sparkadapter.internal.shim.SelectiveEventQueue;
import com.invaract.sparkadapter.internal.standin.StandIns;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.statement.UndoStatements;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.WriteVerdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.ui.SparkListenerDriverAccumUpdates;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.jspecify.annotations.Nullable;

/** Invaract's state for one {@code SparkContext}, which all of its sessions share. */
public final class Application {
  /** Invaract's own listener queue, so that a slow listener of the job's can't cost it events. */
  static final String QUEUE = "invaract";

  // The listeners of that queue hear of no other events than these.
  private static final Set<Class<?>> PROGRESS =
      Set.of(
          SparkListenerSQLExecutionStart.class,
          SparkListenerStageSubmitted.class,
          SparkListenerStageCompleted.class,
          SparkListenerDriverAccumUpdates.class);
  private static final Set<Class<?>> ENDS =
      Set.of(SparkListenerSQLExecutionEnd.class, SparkListenerApplicationEnd.class);

  private final JobRun run;
  private final Settings settings;
  private final Provenance provenance;
  private final WriteTracker writes;
  private final FollowedStatements followed;
  private final @Nullable WriteGuards guards;
  private final Connectors connectors;
  private final StandIns standIns = new StandIns();

  /** Starts the run, and throws if its contract or settings can't be used. */
  public Application(SparkEngine engine, RunSetup setup, List<Connector> installed) {
    connectors = new Connectors(installed);
    run = new JobRun(engine, setup);
    settings = engine.settings();
    provenance = new Provenance(run);
    SelectiveEventQueue.open(engine.context(), QUEUE, PROGRESS, ENDS);
    writes = new WriteTracker(engine.context(), QUEUE, provenance, installed);
    followed = new FollowedStatements(engine.context(), installed);
    guards =
        run.verifier()
            .filter(verifier -> verifier.options().has(Check.RUNTIME_DATA_QUALITY))
            .map(verifier -> new WriteGuards(run))
            .orElse(null);
    if (run.failsOnMissingOutput()) {
      ExitStatus.arm();
    }
    // A guard that only warns logs its bad rows when the write completes, even with no sink.
    WriteGuards active = guards();
    if (run.followsWrites() || (active != null && active.mayCount())) {
      writes.start();
    }
    if (guards() != null && !run.onlyCountsBadRows()) {
      engine.context().listenerBus().addToQueue(new RejectionListener(run::rowRejected), QUEUE);
    }
  }

  public JobRun run() {
    return run;
  }

  /** Names datasets as this session sees them. */
  public DatasetResolver datasets(SparkSession session) {
    return new DatasetResolver(session, connectors);
  }

  public Provenance provenance() {
    return provenance;
  }

  public Settings settings() {
    return settings;
  }

  public WriteTracker writes() {
    return writes;
  }

  public StandIns standIns() {
    return standIns;
  }

  /** Null unless rows are to be checked as they are written. */
  public @Nullable WriteGuards guards() {
    return guards == null || settings.is(Settings.Flag.CHECK_ONLY) ? null : guards;
  }

  /** Classifies a statement, gathers its facts, and has the run check them. */
  public List<WriteGuards.Judged> check(LogicalPlan plan, DatasetResolver datasets) {
    if (run.isOff() || UndoStatements.areRunning()) {
      return List.of();
    }
    List<Effect> effects = List.of();
    List<WriteGuards.Judged> judged = new ArrayList<>(1);
    try {
      provenance.variables().note(plan, datasets);
      Statement statement = Statement.of(plan, datasets);
      if (run.isDryRun()) {
        statement = DraftFacts.withViewsAsOutputs(statement, run.roles()::isScratch);
        statement = DraftFacts.withIdleDrop(plan, statement, datasets);
        DraftFacts.hints(plan, statement, datasets).forEach(run::note);
      }
      if (statement.effects().isEmpty() && !run.followsNewTables()) {
        return judged;
      }
      effects = statement.effects();
      StatementId id = new StatementId();
      SourceTracer origins = new SourceTracer(provenance, datasets, statement.ctes());
      writes.expect(id, plan, statement, origins);
      StatementReview review = StatementReview.of(statement, provenance, origins);
      List<LogicalPlan> commands = Statement.commands(plan);
      List<DatasetChange> changes =
          new DatasetChanges(commands, run, datasets).of(statement, review);
      if (!review.isEmpty() || !changes.isEmpty()) {
        Execution execution = followed.of(commands, changes, datasets);
        for (WriteVerdict verdict : run.check(facts(review, changes, execution, id, datasets))) {
          Change change = review.writes().get(judged.size()).change();
          judged.add(new WriteGuards.Judged(change, verdict, review.names()));
        }
      }
      ScratchWrites.expect(plan, statement, review, provenance, datasets);
    } catch (ContractViolationException e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      // Scala code throws checked exceptions, and an unexpected connector version fails to link.
      Stream<Change> changes =
          effects.stream().filter(Change.class::isInstance).map(Change.class::cast);
      run.failed(plan.nodeName(), changes.map(Change::target).toList(), e);
    }
    return judged;
  }

  public void end() {
    try {
      run.end();
    } finally {
      provenance.scratch().end();
      writes.stop();
      followed.end();
    }
  }

  private StatementFacts facts(
      StatementReview review,
      List<DatasetChange> changes,
      Execution execution,
      StatementId id,
      DatasetResolver datasets) {
    List<PlannedWrite> planned = new ArrayList<>(1);
    for (StatementReview.Entry entry : review.writes()) {
      planned.add(planned(entry, review.names(), datasets));
    }
    List<Refusal> refusals = new ArrayList<>(0);
    for (Effect.Refused each : review.refusals()) {
      refusals.add(new Refusal(each.command(), each.reason(), each.remediation(), each.target()));
    }
    return new StatementFacts(planned, refusals, review.names(), changes, execution, id);
  }

  private PlannedWrite planned(
      StatementReview.Entry entry, CaseSensitivity names, DatasetResolver datasets) {
    return new PlannedWrite(
        entry.write(),
        entry.change().mayBeAppend(),
        entry.write().command().equals("Call"),
        verdict ->
            guards == null
                ? List.of()
                : guards.outOfReach(entry.change(), verdict, names, datasets));
  }
}
