package com.invaract.sparkadapter.internal.provenance;

import com.invaract.enforcement.spi.RedactedCause;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.plans.logical.CTERelationDef;
import org.apache.spark.sql.catalyst.plans.logical.Command;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.LogicalRDD;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.streaming.sources.WriteToMicroBatchDataSourceV1;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Remembers what fed the application's own checkpoints, stream batches and scratch data. */
public final class Provenance {
  private static final Logger LOG = LoggerFactory.getLogger(Provenance.class);

  private final JobRun run;
  private final ScratchMemory scratch = new ScratchMemory();
  private final SessionVariables variables = new SessionVariables(this);

  /** Keyed by RDDs and stream sinks, which compare by identity. */
  private final Map<Object, SourceTrace> traces = Collections.synchronizedMap(new WeakHashMap<>());

  public Provenance(JobRun run) {
    this.run = run;
  }

  public JobRun run() {
    return run;
  }

  public SessionVariables variables() {
    return variables;
  }

  public ScratchMemory scratch() {
    return scratch;
  }

  /** Whether a read is judged by what fed the data: scratch, or a stage that this run wrote. */
  public boolean isScratch(DatasetRef dataset) {
    return run.roles().isScratch(dataset)
        || (run.roles().isInStage(dataset) && !scratch.find(dataset).isEmpty());
  }

  /**
   * Notes what feeds the batches of a stream, before Spark swaps its sources for each batch's data.
   */
  public void noteStream(WriteToStream start, DatasetResolver datasets) {
    traces.put(start.sink(), trace(start.inputQuery(), List.of(), datasets));
  }

  /**
   * Notes what an RDD was made from, if it is a checkpoint or a micro-batch. Spark analyzes either
   * inside the execution of its origin, and gives it the origin's very columns.
   */
  public void noteRdd(LogicalRDD node, QueryExecution origin, DatasetResolver datasets) {
    if (origin.logical() instanceof WriteToMicroBatchDataSourceV1 batch) {
      SourceTrace stream = traces.get(batch.sink());
      if (stream != null && sameColumns(node, origin.analyzed())) {
        traces.put(node.rdd(), stream);
      }
    } else if (!(origin.logical() instanceof Command) && sameColumns(node, origin.analyzed())) {
      traces.put(node.rdd(), trace(origin.analyzed(), List.of(), datasets));
    }
  }

  Optional<SourceTrace> of(LogicalRDD node) {
    return Optional.ofNullable(traces.get(node.rdd()));
  }

  /**
   * Never fails: rows whose origin can't be told are opaque, and the write that uses them says so.
   */
  public SourceTrace trace(LogicalPlan query, List<CTERelationDef> ctes, DatasetResolver datasets) {
    SourceTracer origins = new SourceTracer(this, datasets, ctes);
    try {
      return new SourceTrace(
          origins.sources(List.of(query)),
          run.needsPlans() ? List.of(origins.logic(query).rows().computedEarlier()) : List.of());
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      LOG.warn(
          "Invaract could not trace a plan, and treats its rows as opaque", RedactedCause.of(e));
      return origins.opaque("a plan that could not be traced", query.schema());
    }
  }

  private static boolean sameColumns(LogicalPlan first, LogicalPlan second) {
    List<ExprId> ids = Scala.list(first.output()).stream().map(Attribute::exprId).toList();
    return !ids.isEmpty()
        && ids.equals(Scala.list(second.output()).stream().map(Attribute::exprId).toList());
  }
}
