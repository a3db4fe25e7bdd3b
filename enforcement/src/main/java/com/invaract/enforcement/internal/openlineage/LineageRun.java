package com.invaract.enforcement.internal.openlineage;

import com.invaract.contract.SaveMode;
import com.invaract.enforcement.internal.events.EventPublisher;
import com.invaract.enforcement.internal.events.RunListener;
import com.invaract.enforcement.spi.DatasetChange;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementId;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import com.invaract.verification.notification.spi.delivery.DeliveryQueue;
import com.invaract.verification.spi.WriteVerdict;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.PrivateNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reports an application as one OpenLineage run, with a {@code RUNNING} event for each write. */
public final class LineageRun implements RunListener {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");
  private static final int MOST_FINDINGS = 200;
  private static final int LONGEST_MESSAGE = 20_000;

  private final RunEvents events;
  private final EventPublisher own;
  private final boolean checkOnly;
  private final boolean hearsOfCompletions;

  // Guarded by this.
  private final Map<StatementId, Map<String, LineageWrite>> running = new WeakHashMap<>();
  private final Set<LineageName> read = new LinkedHashSet<>();
  private final Set<LineageName> written = new LinkedHashSet<>();
  private final List<Violation> findings = new ArrayList<>();
  private @Nullable String contract;
  private @Nullable String firstRejection;
  private boolean warned;
  private boolean lacksInputs;
  private boolean lacksOutputs;

  public LineageRun(Engine engine, EventPublisher own, DeliveryQueue<Fields> queue) {
    this.events = new RunEvents(engine, own.job(), queue);
    this.own = own;
    this.checkOnly = engine.settings().is(Settings.Flag.CHECK_ONLY);
    this.hearsOfCompletions = engine.reportsCompletions() && !checkOnly;
  }

  @Override
  public synchronized void started(@Nullable String contract) {
    this.contract = contract;
    events.send(RunEvents.Type.START, runFacets(new Fields(), List.of()), List.of(), List.of());
  }

  @Override
  public void allowed(StatementFacts facts, List<WriteVerdict> verdicts) {
    for (int i = 0; i < facts.writes().size(); i++) {
      WriteVerdict verdict = verdicts.isEmpty() ? null : verdicts.get(i);
      Write write = verdict == null ? facts.writes().get(i).write() : verdict.write();
      boolean completes =
          write.operation() == Operation.WRITE || write.operation().changesRowsInPlace();
      describe(
              facts,
              verdict == null ? PrivateNames.hide(write, List.of()) : write,
              true,
              verdict == null ? null : verdict.result())
          .ifPresent(
              described -> {
                if (hearsOfCompletions && completes) {
                  await(facts.id(), write.target(), described);
                } else {
                  send(described, true, null);
                }
              });
    }
  }

  @Override
  public void rejected(@Nullable StatementFacts facts, ContractViolationException rejection) {
    VerificationResult result = rejection.result();
    synchronized (this) {
      firstRejection = firstRejection == null ? rejection.getMessage() : firstRejection;
      remember(result);
    }
    if (facts == null) {
      return;
    }
    Set<String> targets = new HashSet<>();
    facts.writes().forEach(planned -> targets.add(planned.write().target().location()));
    for (PlannedWrite planned : facts.writes()) {
      describe(facts, planned.write(), false, aboutOne(planned.write().target(), targets, result))
          .ifPresent(described -> send(described, false, null));
    }
  }

  /** Leaves out the findings about the statement's other targets, which this one doesn't fail. */
  private static VerificationResult aboutOne(
      DatasetRef target, Set<String> targets, VerificationResult result) {
    if (targets.size() == 1) {
      return result;
    }
    String own = target.location();
    return VerificationResult.of(
        result.contract(),
        result.violations().stream()
            .filter(found -> own.equals(found.location()) || !targets.contains(found.location()))
            .toList());
  }

  @Override
  public synchronized void completed(WriteId write, WriteMetrics metrics) {
    LineageWrite described =
        running.getOrDefault(write.statement(), Map.of()).get(write.dataset().location());
    if (described != null) {
      send(described, true, metrics);
    }
  }

  @Override
  public void ended() {
    synchronized (this) {
      String status = firstRejection != null ? "FAILED" : warned ? "WARNED" : "PASSED";
      Map<String, Object> facets =
          runFacets(
              new Fields()
                  .putIfKnown("status", contract == null && firstRejection == null ? null : status)
                  .putIfKnown("inputsTruncatedAt", lacksInputs ? LineageWrite.MOST_INPUTS : null)
                  .putIfKnown("outputsTruncatedAt", lacksOutputs ? LineageWrite.MOST_INPUTS : null),
              findings);
      if (firstRejection != null) {
        String message =
            firstRejection.substring(0, Math.min(firstRejection.length(), LONGEST_MESSAGE));
        Facet.ERROR.addTo(
            facets, new Fields().put("message", message).put("programmingLanguage", "JAVA"));
      }
      events.send(
          firstRejection == null ? RunEvents.Type.COMPLETE : RunEvents.Type.FAIL,
          facets,
          names(read),
          names(written));
    }
    events.flush();
  }

  private static Optional<LineageWrite> describe(
      StatementFacts facts, Write write, boolean happens, @Nullable VerificationResult result) {
    try {
      return LineageWrite.of(
          facts.id().writeId(write.target()), write, happens, lifecycle(facts, write), result);
    } catch (Exception | LinkageError | AssertionError | StackOverflowError e) {
      // Lineage is never worth a job. Only the class is shown, since a message may quote the plan.
      LOG.warn("{} gives no OpenLineage event: {}", write.command(), e.getClass().getName());
      return Optional.empty();
    }
  }

  private static @Nullable String lifecycle(StatementFacts facts, Write write) {
    DatasetChange.Kind kind =
        facts.changes().stream()
            .filter(change -> change.target().location().equals(write.target().location()))
            .map(DatasetChange::kind)
            .findFirst()
            .orElse(DatasetChange.Kind.WRITE);
    return switch (kind) {
      case CREATE, CREATE_EMPTY -> "CREATE";
      case REPLACE -> "OVERWRITE";
      case TRUNCATE, DROP, RENAME, ALTER -> kind.name();
      default -> write.saveMode() == SaveMode.OVERWRITE ? "OVERWRITE" : null;
    };
  }

  /** A statement's writes to one dataset complete as one, so all but the last are sent now. */
  private synchronized void await(StatementId statement, DatasetRef target, LineageWrite write) {
    LineageWrite earlier =
        running.computeIfAbsent(statement, key -> new HashMap<>(2)).put(target.location(), write);
    if (earlier != null) {
      send(earlier, true, null);
    }
  }

  private synchronized void send(
      LineageWrite write, boolean happens, @Nullable WriteMetrics metrics) {
    VerificationResult result = write.result();
    Fields about =
        new Fields()
            .put("writeId", write.writeId())
            .putIfKnown(
                "status",
                result == null ? null : !happens ? "FAILED" : result.passed() ? "PASSED" : "WARNED")
            .putIfKnown("inputsTruncatedAt", write.lacksInputs() ? LineageWrite.MOST_INPUTS : null)
            .put("opaqueSteps", write.opaqueSteps());
    if (happens) {
      lacksInputs |= !addAll(read, write.inputs().keySet()) || write.lacksInputs();
      lacksOutputs |= !addAll(written, Set.of(write.target()));
    }
    if (happens && result != null && !result.passed()) {
      warned = true;
      remember(result);
    }
    events.send(
        RunEvents.Type.RUNNING,
        runFacets(about, result == null ? List.of() : result.violations()),
        write.inputs().values(),
        List.of(write.output(metrics)));
  }

  private Map<String, Object> runFacets(Fields about, List<Violation> found) {
    about
        .putIfKnown("contract", contract)
        .putIfKnown("contractDigest", own.contractDigest())
        .putIfKnown("applicationId", own.job().runId())
        .put("checkOnly", checkOnly)
        .put("violations", found.stream().limit(MOST_FINDINGS).map(LineageRun::finding).toList())
        .putIfKnown("violationsTruncatedAt", found.size() > MOST_FINDINGS ? MOST_FINDINGS : null);
    Map<String, Object> facets = new HashMap<>();
    Facet.CONTRACT.addTo(facets, about);
    return facets;
  }

  private void remember(VerificationResult result) {
    for (Violation found : result.violations()) {
      if (findings.size() <= MOST_FINDINGS && !findings.contains(found)) {
        findings.add(found);
      }
    }
  }

  private static Fields finding(Violation found) {
    return new Fields()
        .put("type", found.type())
        .put("message", found.message())
        .put("remediation", found.remediation())
        .putIfKnown("column", found.column());
  }

  /** Returns false if some did not fit. */
  private static boolean addAll(Set<LineageName> all, Set<LineageName> more) {
    for (LineageName name : more) {
      if (all.size() < LineageWrite.MOST_INPUTS) {
        all.add(name);
      }
    }
    return all.containsAll(more);
  }

  private static List<Fields> names(Set<LineageName> datasets) {
    return datasets.stream().map(LineageName::toJson).toList();
  }
}
