package com.invaract.sparkadapter.internal.checkonly;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.internal.shim.StreamShim;
import com.invaract.sparkadapter.internal.shim.TreeNodes;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.spark.SparkFiles;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.streaming.StreamingRelationV2;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap$;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.noop.NoopTable$;
import org.apache.spark.sql.execution.streaming.ConsoleTable$;
import org.apache.spark.sql.execution.streaming.sources.ForeachBatchSink;
import org.apache.spark.sql.execution.streaming.sources.MemorySink;
import org.apache.spark.util.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;
import scala.Tuple2;

/** What runs in place of a stream that has been judged: it stores nothing, and keeps no offsets. */
public final class IdleStream {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  /** Sources that are safe to read. Another may acknowledge its messages, and so lose them. */
  private static final Set<String> UNCHANGED_BY_READING =
      Set.of("delta", "iceberg", "kafka", "memory", "rate", "rate-micro-batch");

  private IdleStream() {}

  public static WriteToStream of(WriteToStream start, DatasetResolver datasets) {
    // The writes of a foreachBatch function are only seen once it is called.
    boolean needsRows =
        start.sink() instanceof ForeachBatchSink<?>
            || start.sink() instanceof MemorySink
            || start.sink() == ConsoleTable$.MODULE$;
    LOG.warn(
        "Invaract runs a stream {} and with a throwaway checkpoint, since checkOnly is on",
        needsRows ? "without its writes" : "on no rows");
    // Spark deletes this folder with the application.
    File checkpoint = Utils.createDirectory(SparkFiles.getRootDirectory(), "check-only");
    return SparkMethod.COPY_STREAM.on(
        start,
        WriteToStream.class,
        new org.apache.hadoop.fs.Path(checkpoint.toURI()).toString(),
        needsRows ? start.sink() : NoopTable$.MODULE$,
        true,
        sources(start.inputQuery(), needsRows, datasets),
        Option.empty(),
        Option.empty());
  }

  private static LogicalPlan sources(
      LogicalPlan node, boolean needsRows, DatasetResolver datasets) {
    if (!node.isStreaming()) {
      return node;
    }
    if (!node.children().isEmpty()) {
      return node.mapChildren(child -> sources(child, needsRows, datasets));
    }
    if (needsRows) {
      DataSource files = StreamShim.source(node).orElse(null);
      if (files != null && FileFormat.class.isAssignableFrom(files.providingClass())) {
        return TreeNodes.with(node, files, withoutCleaning(files));
      }
      if (isUnchangedByReading(node, datasets)) {
        return node;
      }
      LOG.warn(
          "Invaract reads no rows from a stream's source, since checkOnly is on and a read might change that source");
    }
    return empty(node, datasets);
  }

  private static LogicalPlan empty(LogicalPlan source, DatasetResolver datasets) {
    LogicalPlan none = StreamShim.empty(source.schema(), datasets.session());
    List<Attribute> values = Scala.list(none.output());
    List<NamedExpression> columns = new ArrayList<>();
    for (Attribute column : Scala.list(source.output())) {
      columns.add(
          new Alias(
              values.get(columns.size()),
              column.name(),
              column.exprId(),
              column.qualifier(),
              Option.apply(column.metadata()),
              Scala.seq(List.of())));
    }
    return new Project(Scala.seq(columns), none);
  }

  private static boolean isUnchangedByReading(LogicalPlan source, DatasetResolver datasets) {
    return (source instanceof StreamingRelationV2 named
            && UNCHANGED_BY_READING.contains(named.sourceName().toLowerCase(Locale.ROOT)))
        || Relations.datasets(source, datasets).orElse(List.of()).stream()
            .anyMatch(read -> UNCHANGED_BY_READING.contains(String.valueOf(read.format())));
  }

  private static DataSource withoutCleaning(DataSource files) {
    return SparkMethod.COPY_SOURCE.on(
        files,
        DataSource.class,
        CaseInsensitiveMap$.MODULE$
            .apply(files.options())
            .$plus(new Tuple2<>("cleanSource", "off")));
  }
}
