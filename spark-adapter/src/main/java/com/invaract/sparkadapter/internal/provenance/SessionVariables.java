package com.invaract.sparkadapter.internal.provenance;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.VariableShim;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.WithCTE;

/** What fed each session variable. One is kept like a scratch dataset that each SET replaces. */
public final class SessionVariables {
  private final Provenance provenance;
  private final WeakIdentityMap<UUID> sessions = new WeakIdentityMap<>();

  SessionVariables(Provenance provenance) {
    this.provenance = provenance;
  }

  /** Called with each statement that is about to run. */
  public void note(LogicalPlan plan, DatasetResolver datasets) {
    if (!provenance.run().needsPlans()) {
      return;
    }
    List<CTERelationDef> ctes =
        plan instanceof WithCTE with ? Scala.list(with.cteDefs()) : List.of();
    LogicalPlan command = plan instanceof WithCTE with ? with.plan() : plan;
    List<ScratchUpdate> updates = new ArrayList<>();
    VariableShim.setBy(command)
        .forEach(
            (name, query) -> {
              SourceTrace value =
                  query
                      .map(rows -> provenance.trace(rows, ctes, datasets))
                      .orElseGet(SessionVariables::unknown);
              // A loop's counter would otherwise keep every step.
              boolean isFromData =
                  value.plans().stream()
                      .anyMatch(
                          rows ->
                              !Lineage.tainting(new Slot(rows, 0), List.of(), call -> false)
                                  .isEmpty());
              updates.add(
                  new ScratchUpdate(
                      ScratchUpdate.Kind.REPLACE,
                      place(name, datasets),
                      isFromData ? value : SourceTrace.EMPTY,
                      SourceTrace.EMPTY,
                      true));
            });
    if (!updates.isEmpty()) {
      provenance.scratch().expect(List.of(command), updates, datasets.session().sparkContext());
    }
  }

  private static SourceTrace unknown() {
    List<Member> value = List.of(new Member("value", DataType.Family.ANY, true));
    return new SourceTrace(
        Sources.NONE,
        List.of(new Rel(new Step.Opaque("a FOR loop or a cursor"), List.of(), value)));
  }

  List<Slot> valuesOf(String name, DatasetResolver datasets) {
    return SourceTrace.union(provenance.scratch().find(place(name, datasets))).plans().stream()
        .map(
            rows ->
                rows.width() > 0
                    ? rows
                    : new Rel(
                        rows.step(),
                        List.of(),
                        List.of(new Member(name, DataType.Family.ANY, true))))
        .map(rows -> new Slot(rows, 0))
        .toList();
  }

  private synchronized DatasetRef place(String name, DatasetResolver datasets) {
    UUID session = sessions.get(datasets.session());
    if (session == null) {
      session = UUID.randomUUID();
      sessions.put(datasets.session(), session);
    }
    return DatasetRef.of(new Address.Unnamed(session + " " + name), null);
  }
}
