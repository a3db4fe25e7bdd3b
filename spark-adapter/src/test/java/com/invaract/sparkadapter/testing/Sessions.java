package com.invaract.sparkadapter.testing;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.junit.platform.commons.support.ReflectionSupport;
import scala.Option;

/** What tests need of a session, where its class differs between Spark versions. */
public final class Sessions {
  private Sessions() {}

  /** A session with extensions of its own. */
  public static SparkSession beside(SparkSession other, SparkSessionExtensions extensions) {
    return SparkReflection.construct(
        other.getClass(),
        other.sparkContext(),
        Option.apply(other.sharedState()),
        Option.empty(),
        extensions,
        Scala.emptyMap(),
        Scala.emptyMap());
  }

  public static SparkSession cloneOf(SparkSession session) {
    return (SparkSession)
        ReflectionSupport.invokeMethod(
            ReflectionSupport.findMethod(session.getClass(), "cloneSession").orElseThrow(),
            session);
  }

  /** Sets the current database with no statement, which a check rule would see. */
  public static void use(SparkSession session, String database) {
    Object catalogs = session.sessionState().catalogManager();
    ReflectionSupport.invokeMethod(
        ReflectionSupport.findMethod(catalogs.getClass(), "setCurrentNamespace", String[].class)
            .orElseThrow(),
        catalogs,
        (Object) new String[] {database});
  }
}
