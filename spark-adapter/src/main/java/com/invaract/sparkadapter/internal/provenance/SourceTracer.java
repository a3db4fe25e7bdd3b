package com.invaract.sparkadapter.internal.provenance;

import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.SparkTypes;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.sparkadapter.internal.dataset.SourceConnector;
import com.invaract.sparkadapter.internal.plan.Leaf;
import com.invaract.sparkadapter.internal.plan.LeafResolver;
import com.invaract.sparkadapter.internal.plan.PlanTranslator;
import com.invaract.sparkadapter.internal.plan.RowChangePlan;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Read;
import com.invaract.verification.spi.facts.Sources;
import com.invaract.verification.spi.plan.Rel;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.Slot;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.AliasIdentifier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationRef;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Range;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.View;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.ExternalRDD;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCRelation;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Finds what each leaf of a statement's plans reads, through checkpoints and scratch data. */
public final class SourceTracer implements LeafResolver {
  public static final String EARLIER_SCRATCH = "scratch data that this application did not write";
  private static final Set<String> GENERATED_STREAMS = Set.of("rate", "rate-micro-batch");

  /** One node's rows, as the structural checks and as the translator need them. */
  private record Origin(Sources sources, Leaf leaf) {
    static Origin hidden(String kind) {
      return new Origin(new Sources(List.of(), List.of(kind)), new Leaf.Hidden(kind));
    }

    static Origin of(SourceTrace trace, Leaf.Alignment alignment, SideDoors side) {
      return new Origin(
          trace.sources(), new Leaf.Derived(trace.sources(), trace.plans(), alignment, side));
    }
  }

  private final Provenance provenance;
  private final DatasetResolver datasets;
  private final ScratchReads scratch;
  private final List<CTERelationDef> outerCtes;
  private final IdentityHashMap<Object, List<Read>> readsByRelation = new IdentityHashMap<>();
  private final IdentityHashMap<LogicalPlan, Sources> sourcesByQuery = new IdentityHashMap<>(2);

  public SourceTracer(
      Provenance provenance, DatasetResolver datasets, List<CTERelationDef> outerCtes) {
    this.provenance = provenance;
    this.datasets = datasets;
    this.outerCtes = outerCtes;
    this.scratch =
        new ScratchReads(provenance.scratch(), datasets, schema -> opaque(EARLIER_SCRATCH, schema));
  }

  public DatasetResolver datasets() {
    return datasets;
  }

  /**
   * What these plans read, in subqueries and the CTEs that they use too. No expression is
   * translated.
   */
  public Sources sources(List<LogicalPlan> plans) {
    return new SourceWalk(this::knownSources).over(plans, outerCtes);
  }

  private @Nullable Sources knownSources(LogicalPlan node) {
    Origin origin = origin(node, false);
    return origin == null ? null : origin.sources();
  }

  /** The same for one query of the statement. It is traced once, however many checks ask. */
  public Sources sourcesOnce(LogicalPlan query) {
    return sourcesByQuery.computeIfAbsent(query, each -> sources(List.of(each)));
  }

  public WritePlan logic(LogicalPlan query) {
    return new PlanTranslator(this).query(query, outerCtes);
  }

  public WritePlan logic(RowChangePlan change) {
    return new PlanTranslator(this).rowChange(change, outerCtes);
  }

  /** The rows that a dataset holds now. */
  public SourceTrace stored(DatasetRef dataset, StructType schema) {
    return trace(dataset, schema, place -> scratch.now(place, schema));
  }

  /** The rows that any version or branch of a dataset holds. */
  public SourceTrace inAnyVersion(DatasetRef dataset, StructType schema) {
    return trace(dataset, schema, place -> scratch.inAnyVersion(place, schema));
  }

  /** Rows of which nothing is known. */
  public SourceTrace opaque(String kind, StructType schema) {
    Origin origin = Origin.hidden(kind);
    return new SourceTrace(origin.sources(), plans(origin.leaf(), schema));
  }

  @Override
  public Optional<Leaf> resolve(LogicalPlan node) {
    return Optional.ofNullable(origin(node, true)).map(Origin::leaf);
  }

  @Override
  public boolean readsSnapshot(LogicalPlan node) {
    // The predicates that split a JDBC read may overlap.
    boolean isSplit =
        node instanceof LogicalRelation v1
            && v1.relation() instanceof JDBCRelation jdbc
            && jdbc.parts().length > 1
            && jdbc.jdbcOptions().partitionColumn().isEmpty();
    return !isSplit
        && !datasets
            .connectors()
            .any(
                SourceConnector.class,
                each ->
                    !each.feedColumns(node).isEmpty() || each.readsOtherVersion(node, datasets));
  }

  @Override
  public boolean readsCachedClock(LogicalPlan query) {
    return CachedClocks.areIn(query, datasets.session());
  }

  @Override
  public List<Slot> variable(String name) {
    return provenance.variables().valuesOf(name, datasets);
  }

  private SourceTrace trace(
      DatasetRef dataset, StructType schema, Function<DatasetRef, List<SourceTrace>> fed) {
    List<Read> reads = List.of(new Read(dataset, SparkTypes.members(schema)));
    Origin origin = ofReads(reads, SideDoors.NONE, () -> schema, fed);
    return new SourceTrace(origin.sources(), plans(origin.leaf(), schema));
  }

  /** Side doors cost something to find, and only a translation needs them. */
  private @Nullable Origin origin(LogicalPlan node, boolean withSideDoors) {
    if (node instanceof View view) {
      return view.isTempView() ? null : ifDeclared(datasets.of(view.desc()), view);
    }
    if (node instanceof SubqueryAlias alias) {
      // Iceberg resolves a view to its query under the view's full name. A projection right above a
      // relation is Spark's padding of a table's char columns.
      boolean isView =
          alias.child() instanceof Project query
              && alias.identifier().qualifier().size() > 1
              && (query.child() instanceof LocalRelation || !query.child().children().isEmpty());
      return isView ? ifDeclared(viewNamed(alias.identifier()), alias) : null;
    }
    if (!node.children().isEmpty()
        || node instanceof LocalRelation
        || node instanceof Range
        || node instanceof OneRowRelation
        || node instanceof CTERelationRef
        || PlanShim.isRecursion(node)) {
      return null;
    }
    if (node instanceof LogicalRDD rdd) {
      return provenance
          .of(rdd)
          .map(trace -> Origin.of(trace, Leaf.Alignment.BY_POSITION, SideDoors.NONE))
          .orElseGet(() -> ofRdd(node, rdd.rdd()));
    }
    if (node instanceof ExternalRDD<?> objects) {
      return ofRdd(node, objects.rdd());
    }
    if (node instanceof StreamingRelationV2 stream
        && GENERATED_STREAMS.contains(stream.sourceName().toLowerCase(Locale.ROOT))) {
      return new Origin(Sources.NONE, new Leaf.Stored(List.of()));
    }
    // A table that a query names many times has one relation behind all of its nodes.
    Object relation = node instanceof LogicalRelation v1 ? v1.relation() : node;
    List<Read> reads =
        readsByRelation.computeIfAbsent(
            relation,
            key -> Relations.reads(node, datasets).map(found -> drafted(node, found)).orElse(null));
    if (reads == null) {
      return Origin.hidden(node.nodeName());
    }
    SideDoors side =
        withSideDoors
            ? datasets
                .connectors()
                .first(SourceConnector.class, connector -> connector.sideDoors(node, datasets))
                .orElseGet(() -> fileSideDoors(node, reads))
            : SideDoors.NONE;
    if (anyIsScratch(side.described())) {
      return ofReads(
          side.described(),
          side,
          node::schema,
          table -> scratch.inAnyVersion(table, node.schema()));
    }
    return ofReads(reads, side, node::schema, dataset -> scratch.readBy(node, dataset));
  }

  private Origin ofRdd(LogicalPlan node, RDD<?> rdd) {
    boolean isLocal = provenance.run().isDryRun() && DraftFacts.isFromLocalList(rdd);
    return new Origin(
        new Sources(List.of(), List.of(isLocal ? Sources.LOCAL_ROWS : node.nodeName())),
        new Leaf.Hidden(node.nodeName()));
  }

  /** They only matter for following tags, and for the columns of scratch data. */
  private SideDoors fileSideDoors(LogicalPlan leaf, List<Read> reads) {
    boolean matter =
        provenance.run().verifier().map(each -> each.declarations().hasTags()).orElse(true)
            || anyIsScratch(reads);
    return matter ? FileSideDoors.of(leaf, reads, datasets) : SideDoors.NONE;
  }

  private boolean anyIsScratch(List<Read> reads) {
    for (Read read : reads) {
      if (provenance.isScratch(read.dataset())) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Origin ifDeclared(DatasetRef view, LogicalPlan node) {
    if (!provenance.run().roles().isInput(view)) {
      return null;
    }
    List<Read> reads = List.of(new Read(view, Relations.schema(node, datasets)));
    return new Origin(new Sources(reads, List.of()), new Leaf.Stored(reads));
  }

  private static DatasetRef viewNamed(AliasIdentifier name) {
    List<String> qualifier = Scala.list(name.qualifier());
    return DatasetResolver.registered(
        List.of(),
        null,
        new CatalogIdentity(
            "iceberg",
            qualifier.get(0),
            null,
            qualifier.subList(1, qualifier.size()),
            name.name()));
  }

  private Origin ofReads(
      List<Read> reads,
      SideDoors side,
      Supplier<StructType> schema,
      Function<DatasetRef, List<SourceTrace>> fed) {
    List<Read> kept = new ArrayList<>(reads.size());
    List<SourceTrace> traces = new ArrayList<>(0);
    for (Read read : reads) {
      if (!read.dataset().hasName()) {
        // A source with no name can't be declared, and it may hide any declared input.
        String kind = read.dataset().location();
        return new Origin(new Sources(reads, List.of(kind)), new Leaf.Hidden(kind));
      }
      if (provenance.isScratch(read.dataset())) {
        traces.addAll(fed.apply(read.dataset()));
      } else {
        kept.add(read);
      }
    }
    Origin stored = new Origin(new Sources(kept, List.of()), new Leaf.Stored(kept, side));
    if (traces.isEmpty()) {
      return stored;
    }
    if (!kept.isEmpty()) {
      traces.add(new SourceTrace(stored.sources(), plans(stored.leaf(), schema.get())));
    }
    boolean isCsv = "csv".equals(reads.get(0).dataset().format());
    return Origin.of(
        SourceTrace.union(traces),
        isCsv ? Leaf.Alignment.BY_NAME_IN_PLACE : Leaf.Alignment.BY_NAME,
        side);
  }

  /** The plan of a node that has this schema and stands for this leaf. */
  private List<Rel> plans(Leaf leaf, StructType schema) {
    if (!provenance.run().needsPlans()) {
      return List.of();
    }
    LogicalPlan node =
        LocalRelation.fromExternalRows(
            Scala.<Attribute>seq(Scala.list(DataTypeUtils.toAttributes(schema))),
            Scala.seq(List.of()));
    return List.of(new PlanTranslator(any -> Optional.of(leaf)).query(node, List.of()).rows());
  }

  private List<Read> drafted(LogicalPlan leaf, List<Read> reads) {
    return provenance.run().isDryRun()
        ? JobRun.withoutGlobs(DraftFacts.typedPath(leaf), reads)
        : reads;
  }
}
