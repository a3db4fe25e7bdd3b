package com.invaract.verification.internal.rules;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import com.invaract.verification.WriteView;
import com.invaract.verification.internal.MatchedWrite;
import com.invaract.verification.spi.facts.Write;
import com.invaract.verification.spi.lineage.Lineage;
import com.invaract.verification.spi.lineage.ValueOrigin;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.Step;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A write as custom rules see it. Its plan is built only if one asks for a column's sources. */
record CustomRuleView(MatchedWrite matched, Write write) implements WriteView {

  @Override
  public String location() {
    return write.target().location();
  }

  @Override
  public Optional<Dataset> output() {
    return Optional.ofNullable(matched.output());
  }

  @Override
  public String operation() {
    return write.operation().toString();
  }

  @Override
  public Optional<SaveMode> saveMode() {
    return Optional.ofNullable(write.saveMode());
  }

  @Override
  public List<Member> columns() {
    return write.schema();
  }

  @Override
  public List<String> inputs() {
    return write.sources().reads().stream().map(r -> r.dataset().location()).distinct().toList();
  }

  @Override
  public boolean hasOpaqueStep() {
    return !write.sources().opaque().isEmpty();
  }

  @Override
  public List<Source> sourcesOf(String column) {
    if (columns().stream().noneMatch(member -> matched.names().same(member.name(), column))) {
      throw new IllegalArgumentException("the write has no column '" + column + "'");
    }
    Rel rows = write.logic().get().rows();
    Set<Source> sources = new LinkedHashSet<>();
    for (int i = 0; i < rows.width(); i++) {
      if (matched.names().same(rows.columns().get(i).name(), column)) {
        Lineage.of(new Slot(rows, i)).forEach(origin -> add(origin, sources));
      }
    }
    return List.copyOf(sources);
  }

  private void add(ValueOrigin origin, Set<Source> sources) {
    if (origin instanceof ValueOrigin.Stored stored) {
      if (stored.leaf().step() instanceof Step.Existing) {
        sources.add(new Source(location(), stored.column()));
      }
      stored.reads().forEach(r -> sources.add(new Source(r.dataset().location(), stored.column())));
    }
  }
}
