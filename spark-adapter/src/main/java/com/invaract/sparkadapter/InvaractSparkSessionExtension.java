package com.invaract.sparkadapter;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.hooks.Hooks;
import com.invaract.sparkadapter.internal.run.Applications;
import com.invaract.sparkadapter.internal.run.Setup;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Installs Invaract from the {@code spark.invaract.*} settings, with no change to the job. Name it
 * in {@code spark.sql.extensions}.
 */
public final class InvaractSparkSessionExtension
    extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  private static final Applications APPLICATIONS = new Applications(Setup.FROM_SETTINGS);
  private static final Set<SparkSessionExtensions> INSTALLED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  public InvaractSparkSessionExtension() {}

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    // Spark builds rules at the first query. A bad contract must stop the job before that.
    Scala.optional(SparkContext$.MODULE$.getActive()).ifPresent(APPLICATIONS::of);
    if (INSTALLED.add(extensions)) {
      Hooks.install(extensions, session -> APPLICATIONS.of(session.sparkContext()));
    }
    return BoxedUnit.UNIT;
  }
}
