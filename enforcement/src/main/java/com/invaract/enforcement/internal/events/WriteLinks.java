package com.invaract.enforcement.internal.events;

import com.invaract.contract.Dataset;
import com.invaract.enforcement.internal.staging.StagedVerifier;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.StatementFacts.PlannedWrite;
import com.invaract.enforcement.spi.StatementId;
import com.invaract.verification.notification.WriteLink;
import com.invaract.verification.notification.WriteLink.LinkedDataset;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Locations;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.declared.Declarations;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The target and the inputs of each checked write, for as long as that write may complete. */
public final class WriteLinks {
  private final Map<StatementId, Map<String, WriteLink>> links =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** The contract's locations in their normal form, by how it spells them. */
  private final Map<String, String> normalForms = new ConcurrentHashMap<>();

  /** Called before the statement's verdict is published. */
  public void note(StatementFacts facts, Optional<StagedVerifier> contract) {
    Optional<Declarations> declared = contract.map(each -> each.live().declarations());
    // A statement's writes to one dataset are reported as one.
    Map<String, List<Write>> byTarget = new HashMap<>(2);
    for (PlannedWrite planned : facts.writes()) {
      byTarget
          .computeIfAbsent(planned.write().target().location(), key -> new ArrayList<>(1))
          .add(planned.write());
    }
    Map<String, WriteLink> linked = new HashMap<>(2);
    byTarget.forEach(
        (location, writes) -> {
          DatasetRef target = writes.get(0).target();
          LinkedDataset written =
              linked(
                  target,
                  declared
                      .flatMap(all -> all.output(target))
                      .map(match -> match.first())
                      .or(() -> contract.flatMap(each -> each.stagedOutput(target))));
          linked.put(
              location,
              new WriteLink(facts.id().writeId(target), written, inputs(writes, declared)));
        });
    links.put(facts.id(), linked);
  }

  /** Null for a write that was not checked, such as one to scratch. */
  public @Nullable WriteLink of(StatementId statement, DatasetRef target) {
    return links.getOrDefault(statement, Map.of()).get(target.location());
  }

  private List<LinkedDataset> inputs(List<Write> writes, Optional<Declarations> declared) {
    Map<String, LinkedDataset> inputs = new LinkedHashMap<>();
    for (Write write : writes) {
      for (Read read : write.sources().reads()) {
        DatasetRef source = read.dataset();
        if (inputs.size() < WriteLink.MOST_INPUTS && source.hasName()) {
          Optional<Dataset> input =
              declared
                  .flatMap(all -> all.input(source).or(() -> all.output(source)))
                  .map(match -> match.first());
          inputs.putIfAbsent(
              input.map(Dataset::location).orElseGet(source::location), linked(source, input));
        }
      }
    }
    return List.copyOf(inputs.values());
  }

  private LinkedDataset linked(DatasetRef dataset, Optional<Dataset> declaration) {
    String table = null;
    for (Address address : dataset.addresses()) {
      table = table == null && address instanceof Address.Table ? address.toString() : table;
    }
    return new LinkedDataset(
        dataset.location(), table, declaration.map(this::normalForm).orElse(null));
  }

  private String normalForm(Dataset declaration) {
    return normalForms.computeIfAbsent(
        declaration.location(), location -> Locations.parse(location).toString());
  }
}
