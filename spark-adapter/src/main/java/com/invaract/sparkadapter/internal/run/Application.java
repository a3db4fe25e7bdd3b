package com.invaract.sparkadapter.internal.run;

import com.invaract.sparkadapter.internal.dataset.Datasets;
import com.invaract.sparkadapter.internal.guard.Guards;
import com.invaract.sparkadapter.internal.provenance.Provenance;
import com.invaract.sparkadapter.internal.review.Review;
import com.invaract.sparkadapter.internal.review.ScratchWrites;
import com.invaract.sparkadapter.internal.settings.Settings;
import com.invaract.sparkadapter.internal.standin.StandIns;
import com.invaract.sparkadapter.internal.statement.Statement;
import com.invaract.sparkadapter.internal.written.Writes;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.internal.identity.ScratchArea;
import com.invaract.verification.internal.structure.Declarations;
import com.invaract.verification.notification.NotificationSink;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** Invaract's state for one {@code SparkContext}, which all of its sessions share. */
public final class Application {
  private final Mode mode;
  private final Provenance provenance;
  private final Settings settings;
  private final Events events;
  private final Writes writes;
  private final StandIns standIns = new StandIns();
  private final AtomicBoolean ended = new AtomicBoolean();

  Application(
      SparkContext context, Mode mode, ScratchArea scratch, Settings settings, Events events) {
    this.mode = mode;
    this.provenance = new Provenance(mode, scratch);
    this.settings = settings;
    this.events = events;
    Declarations declared =
        mode instanceof Enforcement enforcement ? enforcement.verifier().declarations() : null;
    this.writes =
        new Writes(
            context,
            events,
            declared,
            declared != null
                ? declared.contract().extensions()
                : Map.copyOf(settings.get(Settings.Group.CONTRACT_METADATA)));
  }

  /**
   * Reads the contract and all else that the settings name, and throws if any of it can't be used.
   */
  public static Application start(SparkContext context, Settings settings, Setup setup) {

    return setup.onDraft() != null || settings.is(Settings.Flag.DRY_RUN)
        ? new DryRunStartup(context, settings, setup).start()
        : new Startup(context, settings, setup).enforcing();
  }

  public Mode mode() {
    return mode;
  }

  public Provenance provenance() {
    return provenance;
  }

  public Settings settings() {
    return settings;
  }

  public Events events() {
    return events;
  }

  public Writes writes() {
    return writes;
  }

  public StandIns standIns() {
    return standIns;
  }

  /** Null unless rows are to be checked as they are written. */
  public @Nullable Guards guards() {
    return mode instanceof Enforcement enforcement && !settings.is(Settings.Flag.CHECK_ONLY)
        ? enforcement.guards()
        : null;
  }

  /** Under {@code checkOnly} no write is carried out, so none is reported. */
  public void reportWritesTo(NotificationSink sink) {
    if (!settings.is(Settings.Flag.CHECK_ONLY)) {
      writes.reportTo(sink);
    }
  }

  /** The one road of every statement: classify, gather facts, and hand them to the mode. */
  public void check(LogicalPlan plan, Datasets datasets) {
    try {
      mode.note(plan, datasets);
      Statement statement = Statement.of(plan, datasets);
      if (statement.effects().isEmpty()) {
        return;
      }
      writes.expect(plan, statement, datasets);
      Review review = Review.of(statement, provenance, datasets);
      if (!review.isEmpty()) {
        mode.judge(review);
      }
      review.scratch().forEach(new ScratchWrites(provenance, datasets, statement.ctes())::note);
    } catch (ContractViolationException e) {
      throw e;
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      // Scala throws checked exceptions undeclared, and another connector version fails to link.
      mode.failed(plan.nodeName(), e);
    }
  }

  /** Reports what only the end can tell, and waits for the sink. Later calls do nothing. */
  public void end() {
    if (ended.compareAndSet(false, true)) {
      try {
        mode.end();
      } finally {
        writes.end();
        events.flush();
      }
    }
  }
}
