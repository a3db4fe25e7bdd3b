package com.google.cloud.spark.bigquery;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.execution.streaming.Sink;
import org.apache.spark.sql.sources.StreamSinkProvider;
import org.apache.spark.sql.streaming.OutputMode;
import scala.collection.immutable.Map;

/** Stands in for BigQuery's sink. It writes each batch's files, and loads them nowhere. */
public final class BigQuerySinkProvider implements StreamSinkProvider {
  // Scala 2.12 declares the first of these two, and Scala 2.13 the second.
  @SuppressWarnings("MissingOverride")
  public Sink createSink(
      SQLContext context,
      Map<String, String> options,
      scala.collection.Seq<String> keys,
      OutputMode mode) {
    return new LoadingSink(options.apply("temporaryGcsBucket"));
  }

  @SuppressWarnings("MissingOverride")
  public Sink createSink(
      SQLContext context,
      Map<String, String> options,
      scala.collection.immutable.Seq<String> keys,
      OutputMode mode) {
    return new LoadingSink(options.apply("temporaryGcsBucket"));
  }

  private record LoadingSink(String bucket) implements Sink {
    @Override
    public void addBatch(long id, Dataset<Row> batch) {
      batch
          .sparkSession()
          .createDataFrame(batch.collectAsList(), batch.schema())
          .write()
          .parquet(bucket);
    }
  }
}
