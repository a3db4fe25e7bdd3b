package com.invaract.sparkadapter.testing;

import com.invaract.sparkadapter.internal.Scala;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Option;

/** Spark 3.5's way to make a session with extensions of its own. */
public final class Sessions {
  private Sessions() {}

  public static SparkSession beside(SparkSession other, SparkSessionExtensions extensions) {
    return new SparkSession(
        other.sparkContext(),
        Option.apply(other.sharedState()),
        Option.empty(),
        extensions,
        Scala.emptyMap());
  }

  public static SparkSession cloneOf(SparkSession session) {
    return session.cloneSession();
  }
}
