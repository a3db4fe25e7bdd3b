package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.types.StructType;

/** The streaming classes that Spark 4.1 moved to another package. */
public final class StreamShim {
  private StreamShim() {}

  /** The source of a {@code StreamingRelation}, which reads a DataSource V1 stream. */
  public static Optional<DataSource> source(LogicalPlan leaf) {
    return SparkMethod.STREAM_SOURCE.owner().isInstance(leaf)
        ? Optional.of(SparkMethod.STREAM_SOURCE.on(leaf, DataSource.class))
        : Optional.empty();
  }

  /** The options of that source. */
  public static Optional<Options> sourceOptions(LogicalPlan leaf) {
    return source(leaf).map(source -> Options.of(source.options()));
  }

  /** The sinks of the streams that run in any session of this one's context. */
  public static List<Object> runningSinks(SparkSession session) {
    Map<?, ?> running = session.sharedState().activeStreamingQueries();
    return running.values().stream()
        .map(stream -> SparkMethod.STREAM_SINK.on(stream, Object.class))
        .toList();
  }

  /** Whether this is a batch of a stream in real-time mode, which Spark 4.1 brought. */
  public static boolean isRealTime(LogicalPlan batch) {
    return SparkVersionCheck.isAtLeast("4.1")
        && Scala.list(batch.collectLeaves()).stream()
            .filter(leaf -> leaf.nodeName().equals("StreamingDataSourceV2ScanRelation"))
            .anyMatch(
                scan ->
                    Accessors.get(
                        scan, Boolean.class, "relation", "realTimeModeDuration", "isDefined"));
  }

  /** A stream that never has a row. */
  public static LogicalPlan empty(StructType schema, SparkSession session) {
    Object stream =
        SparkMethod.NEW_MEMORY_STREAM.call(
            Object.class, Encoders.row(schema), session.sqlContext());
    return SparkMethod.MEMORY_STREAM_ROWS.on(stream, Dataset.class).queryExecution().analyzed();
  }
}
