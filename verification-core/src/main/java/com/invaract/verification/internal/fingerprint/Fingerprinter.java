package com.invaract.verification.internal.fingerprint;

import static java.util.Objects.requireNonNull;

import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.lineage.PrivateNames;
import com.invaract.verification.spi.lineage.ValueOrigin;
import com.invaract.verification.spi.plan.Mutation;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Computes the fingerprints of one write. */
public final class Fingerprinter {
  private static final String TARGET = "";

  private final MatchedWrite matched;
  private final Hasher hasher = new Hasher();
  private final Map<Rel, List<String>> locations = new HashMap<>();
  private final Map<String, Read> reads = new HashMap<>();

  private Fingerprinter(MatchedWrite matched) {
    this.matched = matched;
  }

  public static Fingerprints of(MatchedWrite matched, WritePlan logic) {
    return new Fingerprinter(matched).compute(logic);
  }

  private Fingerprints compute(WritePlan logic) {
    PlanHashes plan = new PlanHashes(logic, hasher, this::locationsOf);
    NodeHashes root = plan.of(logic.rows());
    Mutation mutation = logic.mutation();
    byte[] clauses = mutation == null ? new byte[0] : clauses(mutation, plan);
    Map<String, Fingerprints.Output> outputs = new LinkedHashMap<>();
    PrivateNames names = PrivateNames.of(matched.write());
    int overall = hasher.begin();
    hasher.add(root.rows);
    hasher.add(clauses);
    for (int i = 0; i < logic.rows().width(); i++) {
      Slot column = new Slot(logic.rows(), i);
      byte[] expression = root.columns[i];
      byte[] lineage = lineage(column);
      hasher.add(names.real(column.member().name()));
      hasher.add(expression);
      outputs.put(
          column.member().name(),
          new Fingerprints.Output(
              Hasher.published(expression),
              Hasher.published(lineage),
              Hasher.published(hasher.of("combined", expression, lineage)),
              root.nonDeterministic.get(i)));
    }
    Fingerprints.Hash whole = Hasher.published(hasher.end(overall));
    // Each action of a MERGE goes back to the one source.
    Map<String, Integer> counts = new LinkedHashMap<>(root.reads);
    if (mutation != null) {
      counts.putAll(plan.of(mutation.matched()).reads);
    }
    return new Fingerprints(
        whole.version(),
        whole,
        inputs(counts),
        outputs,
        mutation == null ? null : Hasher.published(clauses));
  }

  private byte[] clauses(Mutation mutation, PlanHashes plan) {
    int start = hasher.begin();
    hasher.add(matched.write().operation().name());
    hasher.add(plan.of(mutation.matched()).rows);
    for (Mutation.Action action : mutation.actions()) {
      NodeHashes node = plan.of(action.rows());
      hasher.add(action.effect().name());
      hasher.add(node.rows);
      for (int i = 0; action.effect() != Mutation.Effect.DELETE && i < node.columns.length; i++) {
        hasher.add(node.columns[i]);
      }
    }
    return hasher.end(start);
  }

  private byte[] lineage(Slot column) {
    Set<String> sources = new TreeSet<>();
    for (ValueOrigin origin : Lineage.of(column)) {
      if (origin instanceof ValueOrigin.Stored stored) {
        String name = CaseSensitivity.IGNORE_CASE.key(stored.column());
        List<String> from = stored.reads().isEmpty() ? List.of(TARGET) : locationsOf(stored.leaf());
        from.forEach(location -> sources.add(location + "#" + name));
      } else {
        sources.add("opaque");
      }
    }
    int start = hasher.begin();
    hasher.add("lineage");
    sources.forEach(hasher::add);
    return hasher.end(start);
  }

  private Map<String, Fingerprints.Hash> inputs(Map<String, Integer> counts) {
    Map<String, Fingerprints.Hash> inputs = new LinkedHashMap<>();
    counts.forEach(
        (location, count) -> {
          int start = hasher.begin();
          hasher.add(location);
          for (DataType.Member column : requireNonNull(reads.get(location)).storedSchema()) {
            hasher.add(column.name());
            hasher.add(column.type().toString());
          }
          Fingerprints.Hash hash = Hasher.published(hasher.end(start));
          String shown = Locations.shown(location);
          for (int n = 0; n < count; n++) {
            inputs.put(shown + "#" + n, hash);
          }
        });
    return inputs;
  }

  private List<String> locationsOf(Rel rel) {
    if (!(rel.step() instanceof Step.Scan scan)) {
      return List.of();
    }
    List<String> known = locations.get(rel);
    if (known == null) {
      Set<String> distinct = new TreeSet<>();
      for (Read read : scan.reads()) {
        String location = locationOf(read);
        reads.putIfAbsent(location, read);
        distinct.add(location);
      }
      known = List.copyOf(distinct);
      locations.put(rel, known);
    }
    return known;
  }

  /** Leaves out partition directories, so that tomorrow's run has the same hash. */
  private String locationOf(Read read) {
    Optional<Dataset> declared = matched.declaration().apply(read);
    if (declared.isPresent()) {
      return declared.get().location();
    }
    return Locations.inFingerprint(read.dataset().addresses().get(0));
  }
}
