package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.sparkadapter.internal.connector.Connector;
import com.invaract.sparkadapter.internal.dataset.Datasets;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.commands.cdc.CDCReader;
import org.apache.spark.sql.delta.files.TahoeFileIndex;
import org.apache.spark.sql.delta.files.TahoeLogFileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Recognizes time travel and change feeds. */
public final class DeltaVersions implements Connector {
  @Override
  public boolean readsOtherVersion(LogicalPlan leaf, Datasets datasets) {
    if (leaf instanceof DataSourceV2Relation relation) {
      return relation.table() instanceof DeltaTableV2 table && table.timeTravelOpt().isDefined();
    }
    return leaf instanceof LogicalRelation relation
        && (relation.relation() instanceof CDCReader.DeltaCDFRelation
            || (relation.relation() instanceof HadoopFsRelation files
                && files.location() instanceof TahoeFileIndex index
                && !(index instanceof TahoeLogFileIndex log && !log.isTimeTravelQuery())));
  }
}
