package com.invaract.sparkadapter.internal.plan;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.Read;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.FileTable;
import org.apache.spark.sql.sources.CatalystScan;
import org.apache.spark.sql.sources.PrunedFilteredScan;

/** Tells which sources may run a filter themselves, in place of Spark. */
final class Databases {
  private Databases() {}

  /** A declared view is a leaf with a plan under it, and filters pass through to that plan. */
  static boolean feed(LogicalPlan node, Leaf leaf) {
    if (node instanceof DataSourceV2Relation
        && leaf instanceof Leaf.Stored stored
        && stored.reads().stream().allMatch(Databases::isFilesOrTopic)) {
      return false;
    }
    return node.children().isEmpty()
        ? takesFilters(node)
        : Scala.list(node.collectLeaves()).stream().anyMatch(Databases::takesFilters);
  }

  private static boolean isFilesOrTopic(Read read) {
    return read.dataset().addresses().stream()
        .anyMatch(
            address -> address instanceof Address.Storage || address instanceof Address.Topic);
  }

  private static boolean takesFilters(LogicalPlan relation) {
    if (relation instanceof LogicalRelation v1) {
      return v1.relation() instanceof PrunedFilteredScan || v1.relation() instanceof CatalystScan;
    }
    return relation instanceof DataSourceV2Relation v2 && !(v2.table() instanceof FileTable);
  }
}
