package com.invaract.sparkadapter;

import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;

/**
 * Adds {@link InvaractSparkSessionExtension} to whatever extensions the job sets. Name it in {@code
 * spark.plugins}: Spark refuses to start without a plugin's jar, but only warns of a missing
 * extension.
 */
public final class InvaractSparkPlugin implements SparkPlugin {
  private static final String EXTENSIONS = "spark.sql.extensions";

  public InvaractSparkPlugin() {}

  @Override
  public DriverPlugin driverPlugin() {
    return new DriverPlugin() {
      @Override
      public Map<String, String> init(SparkContext context, PluginContext plugin) {
        String others = plugin.conf().get(EXTENSIONS, "").strip();
        String ours = InvaractSparkSessionExtension.class.getName();
        if (!others.contains(ours)) {
          plugin.conf().set(EXTENSIONS, others.isEmpty() ? ours : others + "," + ours);
        }
        return Map.of();
      }
    };
  }

  @Override
  public @Nullable ExecutorPlugin executorPlugin() {
    return null;
  }
}
