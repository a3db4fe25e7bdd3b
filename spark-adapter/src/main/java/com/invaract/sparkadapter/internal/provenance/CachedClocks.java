package com.invaract.sparkadapter.internal.provenance;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.CacheManager;

/** An analyzed plan shows {@code current_timestamp()} even where a cache holds an old value. */
final class CachedClocks {
  private CachedClocks() {}

  static boolean areIn(LogicalPlan query, SparkSession session) {
    if (!query.containsPattern(TreePattern.CURRENT_LIKE())) {
      return false;
    }
    CacheManager cache = session.sharedState().cacheManager();
    return !cache.isEmpty()
        && clockReaders(SparkMethod.USE_CACHED_DATA.on(cache, LogicalPlan.class, query))
            < clockReaders(query);
  }

  private static int clockReaders(LogicalPlan query) {
    int readers = 0;
    Deque<LogicalPlan> pending = new ArrayDeque<>(List.of(query));
    while (!pending.isEmpty()) {
      LogicalPlan node = pending.pop();
      if (Scala.list(node.expressions()).stream()
          .anyMatch(value -> value.containsPattern(TreePattern.CURRENT_LIKE()))) {
        readers++;
      }
      pending.addAll(Scala.list(node.children()));
    }
    return readers;
  }
}
