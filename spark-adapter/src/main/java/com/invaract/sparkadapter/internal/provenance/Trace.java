package com.invaract.sparkadapter.internal.provenance;

import com.invaract.verification.internal.facts.Read;
import com.invaract.verification.internal.facts.Sources;
import com.invaract.verification.internal.plan.Rel;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What fed some rows. It holds no Spark object, so keeping it keeps no plan or RDD alive.
 *
 * @param plans one for each plan that put rows there; none when no active check needs plans
 */
public record Trace(Sources sources, List<Rel> plans) {
  public static Trace union(Collection<Trace> traces) {
    Set<Read> reads = new LinkedHashSet<>();
    Set<String> opaque = new LinkedHashSet<>();
    Set<Rel> plans = new LinkedHashSet<>();
    for (Trace trace : traces) {
      reads.addAll(trace.sources.reads());
      opaque.addAll(trace.sources.opaque());
      plans.addAll(trace.plans);
    }
    return new Trace(new Sources(List.copyOf(reads), List.copyOf(opaque)), List.copyOf(plans));
  }
}
