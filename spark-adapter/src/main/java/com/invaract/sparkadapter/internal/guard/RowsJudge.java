package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.DatasetCheck;
import com.invaract.contract.Tolerance;
import com.invaract.enforcement.spi.RedactedCause;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.DataQuality;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.facts.CheckProof;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the checks that need all of a statement's rows: tolerances, and those on the dataset. */
final class RowsJudge {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private final GuardPlan guard;
  private final Rejections rejections;
  private final KeyChecks keys;
  private final CheckQueries queries;
  private final List<Violation> violations = new ArrayList<>();
  private final List<RuntimeViolation> allowed = new ArrayList<>();

  /**
   * @param violations what stops the write
   * @param allowed the bad rows that are tolerated, or only counted
   */
  record Judgement(long rows, List<Violation> violations, List<RuntimeViolation> allowed) {}

  RowsJudge(GuardPlan guard, List<LogicalPlan> jobQueries, DatasetResolver datasets) {
    this.guard = guard;
    this.rejections = new Rejections(guard);
    this.queries = new CheckQueries(datasets.session());
    this.keys =
        new KeyChecks(guard, new InputReader(guard.declared(), jobQueries, datasets), queries);
  }

  Judgement judge(WrittenRows rows, List<CheckProof> proofs) {
    RowTotals totals = new RowTotals(rows, queries);
    Map<RowCheck, RowTotals.Total> tolerated = new LinkedHashMap<>();
    for (RowCheck check : guard.among(guard.checks(rows.columns()), GuardPlan.Handling.TOLERATE)) {
      tolerated.put(check, totals.add("count", check.breach(), check.columns()));
    }
    List<Runnable> steps = new ArrayList<>();
    for (CheckProof proof : proofs) {
      if (proof.check() instanceof DatasetCheck.Freshness check) {
        Expression value = guard.values(check.columns(), rows.columns()).orElseThrow().get(0);
        RowTotals.Total newest =
            totals.add(
                "max", CatalystExpressions.cast(value, DataTypes.TimestampType), check.columns());
        RowTotals.Total assigned = totals.add("count", CatalystExpressions.TRUE, check.columns());
        steps.add(() -> freshness(proof, check, newest.get(), assigned.orZero()));
      } else if (proof.check() instanceof DatasetCheck.RowCount check) {
        steps.add(() -> rowCount(proof, check, totals.written()));
      } else {
        steps.add(() -> keys(proof, rows, totals));
      }
    }
    tolerated.forEach(
        (check, bad) -> {
          rejections
              .pastTolerance(check, bad.orZero(), totals.written())
              .ifPresent(violations::add);
          allow(check.entry(), bad.orZero());
        });
    steps.forEach(Runnable::run);
    return new Judgement(totals.written(), violations, allowed);
  }

  private void rowCount(CheckProof proof, DatasetCheck.RowCount check, long rows) {
    if (!check.admits(rows)) {
      long bound =
          Objects.requireNonNull(
              check.gte() != null && rows < check.gte() ? check.gte() : check.lte());
      broken(
          proof,
          Math.abs(rows - bound),
          Rejections.count(rows),
          "The write has %s, which breaks %s.".formatted(Rejections.count(rows), check),
          "Check that the input is complete and that the job's filters are right. If the count is right, change the contract.");
    }
  }

  private void freshness(
      CheckProof proof, DatasetCheck.Freshness check, @Nullable Long micros, long rows) {
    Instant newest = micros == null ? null : Instant.EPOCH.plus(micros, ChronoUnit.MICROS);
    if (rows == 0
        || (newest != null
            && Duration.between(newest, Instant.now()).compareTo(check.within()) <= 0)) {
      return;
    }
    String actual =
        newest == null ? "null" : keys.mayShow(check.columns()) ? newest.toString() : "too old";
    broken(
        proof,
        rows,
        actual,
        "The newest '%s' among %s is %s, which breaks %s."
            .formatted(check.column(), Rejections.count(rows), actual, check),
        "Check that the input is up to date, and run the job again. If older rows are right, change the contract.");
  }

  private void keys(CheckProof proof, WrittenRows rows, RowTotals totals) {
    KeyChecks.Outcome outcome;
    try {
      outcome = keys.run(proof, rows, totals.all());
    } catch (Exception e) {
      if (e instanceof AnalysisException
          && proof.check() instanceof DatasetCheck.References check) {
        unreadableInput(check, e);
        return;
      }
      throw e;
    }
    BadKeys bad = outcome.bad();
    Tolerance tolerance = proof.check().strictness().tolerance();
    if (bad.rows() <= tolerance.limit(totals.written() + outcome.staying())) {
      allow(proof.toEntry(), bad.rows());
    } else {
      broken(
          proof,
          bad.rows(),
          Rejections.count(bad.rows()),
          KeyChecks.message(proof, bad),
          KeyChecks.remediation(proof.check()));
    }
  }

  private void unreadableInput(DatasetCheck.References check, Exception cause) {
    String message =
        "Input '%s' or its key can't be read, so %s can't be checked (%s)."
            .formatted(check.input(), check, RedactedCause.of(cause).getMessage());
    if (guard.onlyCounts(check.strictness())) {
      LOG.warn("{}", Explanation.oneLine(message));
    } else {
      violations.add(
          Violation.of(
                  ViolationType.UNVERIFIABLE_WRITE,
                  message,
                  "Check the input's location, format and columns.")
              .withLocation(guard.verdict().write().target().location())
              .withPosition(check.position()));
    }
  }

  private void broken(CheckProof proof, long rows, String actual, String message, String fix) {
    if (guard.onlyCounts(proof.check().strictness())) {
      allow(proof.toEntry(), rows);
    } else {
      Violation violation = rejections.violation(message, fix, proof.check().position());
      violations.add(Rejections.about(proof.toEntry(), actual, violation));
    }
  }

  private void allow(DataQuality entry, long rows) {
    allowed.add(new RuntimeViolation(entry.field(), entry.constraint(), rows));
  }
}
