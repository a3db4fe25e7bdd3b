package com.invaract.sparkadapter;

import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.Settings.Flag;
import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.internal.run.Applications;
import com.invaract.sparkadapter.internal.run.SparkEngine;
import com.invaract.sparkadapter.internal.shim.SparkVersionCheck;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSessionExtensions;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.Option;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Installs Invaract from the {@code spark.invaract.*} settings, with no change to the job. Name it
 * in {@code spark.sql.extensions}.
 */
public final class InvaractSparkSessionExtension
    extends AbstractFunction1<SparkSessionExtensions, BoxedUnit> {
  private static final Applications APPLICATIONS =
      new Applications(RunSetup.fromSettings(null), false);
  private static final Set<SparkSessionExtensions> INSTALLED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  public InvaractSparkSessionExtension() {}

  @Override
  public BoxedUnit apply(SparkSessionExtensions extensions) {
    Option<SparkContext> context = SparkContext$.MODULE$.getActive();
    Optional<String> mismatch = SparkVersionCheck.mismatch();
    if (mismatch.isPresent()) {
      refuse(context, mismatch.get(), null);
      return BoxedUnit.UNIT;
    }
    try {
      // Spark builds rules at the first query. A bad contract must stop the job before that.
      if (context.isDefined()) {
        APPLICATIONS.of(context.get());
      }
      if (INSTALLED.add(extensions)) {
        RuleInstaller.install(extensions, APPLICATIONS::of);
      }
    } catch (LinkageError | ClassCastException e) {
      // Spark would only log these, and run the job unchecked.
      refuse(context, "a class on the driver's class path is missing or of another version", e);
    }
    return BoxedUnit.UNIT;
  }

  private static void refuse(
      Option<SparkContext> context, String reason, @Nullable Throwable cause) {
    String message = "Invaract can't start: " + reason;
    Settings settings = context.isEmpty() ? null : SparkEngine.settingsOf(context.get());
    if (settings == null || !settings.is(Flag.DRY_RUN) || settings.is(Flag.CHECK_ONLY)) {
      throw new IllegalStateException(message, cause);
    }
    LoggerFactory.getLogger("com.invaract.Invaract").warn(message, cause);
  }
}
