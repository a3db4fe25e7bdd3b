package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Options;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.streaming.OutputMode;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.StreamingQueryManager;
import org.apache.spark.sql.streaming.Trigger;
import org.apache.spark.util.Clock;
import scala.Option;
import scala.Tuple2;

/** Serves {@link StreamOptions}. It shares the original's state, and asks it about terminations. */
final class OptionsRecordingManager extends StreamingQueryManager {
  private StreamingQueryManager original;

  /** Never called: Spark's constructor would build the job's listeners a second time. */
  OptionsRecordingManager(StreamingQueryManager original) {
    super(null, null);
    this.original = original;
  }

  static OptionsRecordingManager around(StreamingQueryManager original) {
    OptionsRecordingManager copy = SparkReflection.copyAs(OptionsRecordingManager.class, original);
    copy.original = original;
    return copy;
  }

  @Override
  public StreamingQuery startQuery(
      Option<String> name,
      Option<String> checkpoint,
      Dataset<Row> rows,
      scala.collection.immutable.Map<String, String> options,
      Table sink,
      OutputMode mode,
      boolean temporary,
      boolean recovers,
      Trigger trigger,
      Clock clock,
      Option<Tuple2<TableCatalog, Identifier>> v2,
      Option<CatalogTable> v1)
      throws TimeoutException {
    StreamOptions.STARTING.set(Options.of(options));
    try {
      return original.startQuery(
          name, checkpoint, rows, options, sink, mode, temporary, recovers, trigger, clock, v2, v1);
    } finally {
      StreamOptions.STARTING.remove();
    }
  }

  @Override
  public void notifyQueryTermination(StreamingQuery query) {
    original.notifyQueryTermination(query);
  }

  @Override
  public void awaitAnyTermination() throws StreamingQueryException {
    original.awaitAnyTermination();
  }

  @Override
  public boolean awaitAnyTermination(long millis) throws StreamingQueryException {
    return original.awaitAnyTermination(millis);
  }

  @Override
  public void resetTerminated() {
    original.resetTerminated();
  }
}
