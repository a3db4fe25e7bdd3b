package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Options;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stream's {@code FileStreamSink}, which Spark 4.1 moved to another package. */
public final class FileSink {
  /** The directory, inside the sink's own, whose log lists the files that count. */
  public static final String LOG = "_spark_metadata";

  static final Class<?> TYPE =
      SparkReflection.load(
          "org.apache.spark.sql.execution.streaming.FileStreamSink",
          "org.apache.spark.sql.execution.streaming.sinks.FileStreamSink");

  private final Object sink;

  private FileSink(Object sink) {
    this.sink = sink;
  }

  public static boolean is(@Nullable Object sink) {
    return TYPE.isInstance(sink);
  }

  public static Optional<FileSink> of(Object sink) {
    return is(sink) ? Optional.of(new FileSink(sink)) : Optional.empty();
  }

  public String path() {
    return SparkReflection.field(sink, TYPE, "path", String.class);
  }

  public Object fileFormat() {
    return SparkReflection.field(sink, TYPE, "fileFormat", Object.class);
  }

  public Options options() {
    return SparkReflection.options(sink, TYPE, "options");
  }

  public List<String> partitionColumns() {
    return SparkReflection.names(sink, TYPE, "partitionColumnNames");
  }
}
