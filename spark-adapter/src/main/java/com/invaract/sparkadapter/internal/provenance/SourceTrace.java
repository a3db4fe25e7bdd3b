package com.invaract.sparkadapter.internal.provenance;

import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.lineage.PlanFolder;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What fed some rows. It holds no Spark object, so keeping it keeps no plan or RDD alive.
 *
 * @param plans one for each plan that put rows there; none when no active check needs plans
 */
public record SourceTrace(Sources sources, List<Rel> plans) {
  /** More plans than this are folded, which forgets the literals in which they differ. */
  private static final int MOST_EXACT_PLANS = 32;

  private static final int MOST_PLANS = 128;
  private static final int MOST_NODES = 10_000;
  private static final String TOO_LONG = "scratch data with too long a history";

  /** The trace of a location that is known to hold no rows. */
  public static final SourceTrace EMPTY = new SourceTrace(Sources.NONE, List.of());

  public static SourceTrace union(Collection<SourceTrace> traces) {
    List<Sources> sources = new ArrayList<>();
    Set<Rel> plans = new LinkedHashSet<>();
    for (SourceTrace trace : traces) {
      sources.add(trace.sources);
      plans.addAll(trace.plans);
    }
    return new SourceTrace(Sources.union(sources), List.copyOf(plans));
  }

  /** This trace in bounded space, so that a loop or a stream can add to it for ever. */
  SourceTrace bounded() {
    List<Rel> kept = plans.size() > MOST_EXACT_PLANS ? PlanFolder.fold(plans) : plans;
    if (kept.size() > MOST_PLANS || Rel.inOrder(kept).size() > MOST_NODES) {
      kept = List.of(new Rel(new Step.Opaque(TOO_LONG), List.of(), List.of()));
    }
    return new SourceTrace(sources, kept);
  }
}
