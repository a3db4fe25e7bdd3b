package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.FileSink;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.FileCommitter;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.v2.FileDataSourceV2;

/** Tells whether a write leaves its target unchanged when a task fails half-way. */
final class Atomicity {
  private static final Set<String> TRANSACTIONAL = Set.of("delta", "iceberg");

  private Atomicity() {}

  /** True only for a write that is known to be atomic. */
  static boolean holds(LogicalPlan command, Change change, DatasetResolver datasets) {
    SparkSession session = datasets.session();
    boolean overwrites = change.saveMode() == SaveMode.OVERWRITE;
    boolean transactional = TRANSACTIONAL.contains(String.valueOf(change.target().format()));
    if (command instanceof WriteToStream start) {
      return transactional || FileSink.is(start.sink());
    }
    if (datasets
        .connectors()
        .any(Connector.class, connector -> connector.changesWhenPlanned(command, datasets))) {
      return false;
    }
    if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
      return overwrites
          ? insert.dynamicPartitionOverwrite()
          : FileCommitter.commitsAtTheEnd(insert.options(), session);
    }
    if (command instanceof CreateDataSourceTableAsSelectCommand create) {
      return create.mode() != org.apache.spark.sql.SaveMode.Overwrite
          && (transactional
              || (isFileFormat(create, session)
                  && !mayReplaceFiles(create, datasets)
                  && FileCommitter.commitsAtTheEnd(
                      create.table().storage().properties(), session)));
    }
    if (command instanceof V2CreateTablePlan create) {
      ResolvedIdentifier name = (ResolvedIdentifier) create.name();
      return transactional && name.catalog() instanceof StagingTableCatalog;
    }
    // Hive's inserts go to a staging directory first. Its CTAS creates a missing table before that.
    return transactional
        || command.nodeName().equals("InsertIntoHiveTable")
        || (command.nodeName().equals("CreateHiveTableAsSelectCommand")
            && !overwrites
            && IgnoredWrites.findsItsTable(command, datasets));
  }

  /** A CTAS that finds no table empties the location that the job gave, whatever its mode. */
  private static boolean mayReplaceFiles(
      CreateDataSourceTableAsSelectCommand create, DatasetResolver datasets) {
    return create.table().storage().locationUri().isDefined()
        && !IgnoredWrites.findsItsTable(create, datasets);
  }

  private static boolean isFileFormat(
      CreateDataSourceTableAsSelectCommand create, SparkSession session) {
    Class<?> source =
        DataSource.lookupDataSource(create.table().provider().get(), session.sessionState().conf());
    return FileFormat.class.isAssignableFrom(source)
        || FileDataSourceV2.class.isAssignableFrom(source);
  }
}
