package com.invaract.sparkadapter.internal.run;

import com.invaract.contract.internal.Names;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementFacts.Refusal;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.dataset.Connectors;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.dryrun.DraftFacts;
import com.invaract.sparkadapter.internal.guard.Guards;
import com.invaract.sparkadapter.internal.guard.Rejections;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.review.Review;
import com.invaract.sparkadapter.internal.review.ScratchWrites;
import com.invaract.sparkadapter.internal.standin.StandIns;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.written.Writes;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.internal.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Invaract's state for one {@code SparkContext}, which all of its sessions share. */
public final class Application {
  /** Invaract's own listener queue, so that a slow listener of the job's can't cost it events. */
  static final String QUEUE = "invaract";

  private final JobRun run;
  private final Settings settings;
  private final Provenance provenance;
  private final Writes writes;
  private final @Nullable Guards guards;
  private final Connectors connectors;
  private final StandIns standIns = new StandIns();

  /** Starts the run, and throws if its contract or settings can't be used. */
  public Application(SparkEngine engine, RunSetup setup, List<Connector> installed) {
    connectors = new Connectors(installed);
    run = new JobRun(engine, setup);
    settings = engine.settings();
    provenance = new Provenance(run);
    writes = new Writes(engine.context(), QUEUE, provenance, installed);
    guards =
        run.verifier()
            .filter(verifier -> verifier.options().has(Check.RUNTIME_DATA_QUALITY))
            .map(verifier -> new Guards(verifier, settings.onlyWarns()))
            .orElse(null);
    if (!run.isDryRun() && settings.is(Settings.Flag.FAIL_ON_MISSING_OUTPUT)) {
      ExitStatus.arm();
    }
    // A guard that only warns logs its bad rows when the write completes, even with no sink.
    if (!run.writeSinks().isEmpty() || (guards() != null && settings.onlyWarns())) {
      writes.start();
    }
    if (guards() != null && !settings.onlyWarns()) {
      engine.context().listenerBus().addToQueue(new Rejections(run::rowRejected), QUEUE);
    }
  }

  public JobRun run() {
    return run;
  }

  /** Names datasets as this session sees them. */
  public Datasets datasets(SparkSession session) {
    return new Datasets(session, connectors);
  }

  public Provenance provenance() {
    return provenance;
  }

  public Settings settings() {
    return settings;
  }

  public Writes writes() {
    return writes;
  }

  public StandIns standIns() {
    return standIns;
  }

  /** Null unless rows are to be checked as they are written. */
  public @Nullable Guards guards() {
    return guards == null || settings.is(Settings.Flag.CHECK_ONLY) ? null : guards;
  }

  /** Classifies a statement, gathers its facts, and has the run check them. */
  public List<Guards.Judged> check(LogicalPlan plan, Datasets datasets) {
    List<Effect> effects = List.of();
    List<Guards.Judged> judged = new ArrayList<>(1);
    try {
      if (run.isDryRun()) {
        DraftFacts.tableDroppedBy(plan, datasets).ifPresent(run::noteDrop);
      }
      provenance.variables().note(plan, datasets);
      Statement statement = Statement.of(plan, datasets);
      if (statement.effects().isEmpty()) {
        return judged;
      }
      effects = statement.effects();
      writes.expect(plan, statement, datasets);
      Review review = Review.of(statement, provenance, datasets);
      if (!review.isEmpty()) {
        for (Verdict verdict : run.check(facts(review))) {
          Change change = review.writes().get(judged.size()).change();
          judged.add(new Guards.Judged(change, verdict, review.names()));
        }
      }
      ScratchWrites.expect(plan, statement, review, provenance, datasets);
    } catch (ContractViolationException e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      // Scala throws checked exceptions undeclared, and another connector version fails to link.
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
    }
  }

  private StatementFacts facts(Review review) {
    return new StatementFacts(
        review.writes().stream().map(entry -> planned(entry, review.names())).toList(),
        review.refusals().stream()
            .map(r -> new Refusal(r.command(), r.reason(), r.remediation(), r.target()))
            .toList(),
        review.names());
  }

  private PlannedWrite planned(Review.Entry entry, Names names) {
    return new PlannedWrite(
        entry.write(),
        entry.change().mayBeAppend(),
        entry.write().command().equals("Call"),
        verdict -> guards == null ? List.of() : guards.outOfReach(entry.change(), verdict, names));
  }
}
