package com.invaract.enforcement.internal.mode;

import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.internal.staging.ChangeLedger;
import com.invaract.enforcement.internal.staging.StageArrival;
import com.invaract.enforcement.internal.staging.StagedVerifier;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Gives each write its verdict, and weighs the findings by the run's terms. */
record WriteJudge(ContractInForce inForce, ChangeLedger ledger) {
  /** A verdict, and what it means for the statement. */
  record Judgement(WriteVerdict verdict, Reaction reaction) {}

  Judgement judge(PlannedWrite planned, StatementFacts facts) {
    Judgement judged = byContract(planned, facts);
    return ledger
        .afterRestore(facts, planned.write().target())
        .filter(refusal -> !judged.reaction().stops())
        .map(refusal -> new Judgement(judged.verdict().with(List.of(refusal)), Reaction.STOP))
        .orElse(judged);
  }

  private Judgement byContract(PlannedWrite planned, StatementFacts facts) {
    DatasetRef target = planned.write().target();
    Optional<StageArrival> arrival =
        StageArrival.of(planned.write(), facts, inForce.staged(), ledger);
    WriteVerdict own = verdict(inForce.staged(), planned, facts.names());
    WriteVerdict verdict = arrival.map(stage -> stage.judge(own)).orElse(own);
    if (verdict.result().passed()) {
      return new Judgement(verdict, Reaction.PASS);
    }
    RunTerms terms = inForce.terms();
    Optional<Dataset> output = inForce.staged().output(target);
    // No injected rule has judged a write to an undeclared place, or an unchecked stage's rows.
    boolean isUnchecked = output.isEmpty() || !arrival.map(StageArrival::isChecked).orElse(true);
    BooleanSupplier escapesPolicy = () -> isUnchecked || breaksPolicy(own, planned, facts.names());
    if (onlyWarns(target)) {
      return new Judgement(
          verdict,
          terms.policyStillStops() && escapesPolicy.getAsBoolean()
              ? Reaction.STOP_FOR_POLICY
              : Reaction.WARN);
    }
    boolean mayFinish =
        !isUnchecked
            && output.filter(terms::finishes).isPresent()
            && Reaction.mayFinish(verdict.result().violations())
            && facts.changes().stream()
                .anyMatch(change -> change.kind().fills() && change.target().equals(target))
            && ledger.refillsAt(target);
    if (!mayFinish) {
      return new Judgement(verdict, Reaction.STOP);
    }
    return new Judgement(
        verdict, escapesPolicy.getAsBoolean() ? Reaction.STOP_FOR_POLICY : Reaction.FINISH);
  }

  /** For a statement that can't be checked. No targets means that they are unknown. */
  Reaction unchecked(List<DatasetRef> targets) {
    RunTerms terms = inForce.terms();
    boolean warns =
        targets.isEmpty() ? terms.onlyWarns() : targets.stream().allMatch(this::onlyWarns);
    return !warns
        ? Reaction.STOP
        : terms.policyStillStops() ? Reaction.STOP_FOR_POLICY : Reaction.WARN;
  }

  private boolean onlyWarns(DatasetRef target) {
    RunTerms terms = inForce.terms();
    return inForce.staged().output(target).map(terms::onlyWarns).orElseGet(terms::onlyWarns);
  }

  /** Whether a write has a finding that only a policy's rules and options account for. */
  private boolean breaksPolicy(WriteVerdict verdict, PlannedWrite planned, CaseSensitivity names) {
    return inForce
        .withoutPolicy()
        .filter(
            judge ->
                !verdict(judge, planned, names)
                    .result()
                    .violations()
                    .containsAll(verdict.result().violations()))
        .isPresent();
  }

  private WriteVerdict verdict(StagedVerifier judge, PlannedWrite planned, CaseSensitivity names) {
    Write write = planned.write();
    boolean appends =
        planned.mayBeAppend()
            && judge
                .liveOutput(write.target())
                .filter(output -> output.saveMode() == SaveMode.APPEND)
                .isPresent();
    WriteVerdict verdict =
        judge.verify(appends ? write.withSaveMode(SaveMode.APPEND) : write, names);
    // The engine's findings are those of the guard, so they belong to whoever turned it on.
    Check guard = Check.RUNTIME_DATA_QUALITY;
    return judge.live().options().has(guard) == inForce.verifier().options().has(guard)
        ? verdict.withUnguardable(planned.engineFindings().apply(verdict))
        : verdict;
  }
}
