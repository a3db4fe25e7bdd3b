package com.invaract.sparkadapter.internal.shim;

import com.invaract.sparkadapter.internal.Options;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SessionState;
import org.jspecify.annotations.Nullable;

/**
 * A stream's options name its target, such as a Kafka topic, but Spark puts them in no plan until
 * the first batch has committed its offsets. They do pass through the session's query manager, so a
 * session that streams gets a copy of its manager that holds them while a stream starts.
 */
public final class StreamOptions {
  static final ThreadLocal<@Nullable Options> STARTING = new ThreadLocal<>();

  /** The local property that a stream's own thread has. */
  private static final String QUERY_ID = "sql.streaming.queryId";

  private StreamOptions() {}

  /**
   * Called with each streaming plan. The session that Spark clones to run a stream is left alone.
   */
  public static void recordIn(SparkSession session) {
    if (session.sparkContext().getLocalProperty(QUERY_ID) == null
        && !OptionsRecordingManager.is(session.streams())) {
      Object recording = OptionsRecordingManager.around(session.streams());
      SparkReflection.set(
          session.sessionState(), SessionState.class, "streamingQueryManager", recording);
    }
  }

  /** The options of the stream that this thread is starting. */
  public static Options ofStartingStream() {
    Options options = STARTING.get();
    if (options == null) {
      throw new IllegalStateException(
          "Invaract can't see this stream's options, which name its target");
    }
    return options;
  }
}
