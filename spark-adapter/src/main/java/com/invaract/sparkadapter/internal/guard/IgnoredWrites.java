package com.invaract.sparkadapter.internal.guard;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Connector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.CreateTableAsSelect;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcOptionsInWrite;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcRelationProvider;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcUtils;
import org.apache.spark.sql.jdbc.JdbcDialects;
import scala.Option;

/**
 * A write in ignore mode stores nothing when it finds its target, and neither does one that the
 * target has committed before. So no check may fail it. This asks what Spark is about to ask.
 */
final class IgnoredWrites {
  private IgnoredWrites() {}

  /** Whether the write will be skipped. False when its source can't tell. */
  static boolean includes(LogicalPlan command, Change change, DatasetResolver datasets) {
    Options options = new TargetReader(command, change, datasets).options();
    if (datasets.connectors().any(Connector.class, each -> each.skips(change, options, datasets))) {
      return true;
    }
    if (command instanceof CreateTableAsSelect create) {
      ResolvedIdentifier name = (ResolvedIdentifier) create.name();
      return create.ignoreIfExists()
          && TableHandle.load(name.catalog(), name.identifier()).isPresent();
    }
    if (command instanceof InsertIntoHadoopFsRelationCommand insert) {
      return insert.mode() == SaveMode.Ignore
          ? findsItsDirectory(insert, datasets)
          : insert.ifPartitionNotExists() && findsItsPartition(insert, datasets);
    }
    if (command instanceof SaveIntoDataSourceCommand save) {
      return save.mode() == SaveMode.Ignore
          && save.dataSource() instanceof JdbcRelationProvider
          && isInDatabase(new JdbcOptionsInWrite(save.options()));
    }
    return IntStream.range(0, command.productArity())
            .anyMatch(i -> command.productElement(i) == SaveMode.Ignore)
        && findsItsTable(command, datasets);
  }

  /** For a V1 CTAS. It goes by the arguments, since Hive's command may not be linked. */
  static boolean findsItsTable(LogicalPlan create, DatasetResolver datasets) {
    return IntStream.range(0, create.productArity())
        .anyMatch(
            i ->
                create.productElement(i) instanceof CatalogTable table
                    && datasets.catalog().tableExists(table.identifier()));
  }

  private static boolean findsItsDirectory(
      InsertIntoHadoopFsRelationCommand insert, DatasetResolver datasets) {
    Path directory = insert.outputPath();
    try {
      return directory
          .getFileSystem(
              datasets.session().sessionState().newHadoopConfWithOptions(insert.options()))
          .exists(directory);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean findsItsPartition(
      InsertIntoHadoopFsRelationCommand insert, DatasetResolver datasets) {
    return datasets.conf().manageFilesourcePartitions()
        && insert.catalogTable().isDefined()
        && insert.catalogTable().get().tracksPartitionsInCatalog()
        && !datasets
            .catalog()
            .listPartitions(
                insert.catalogTable().get().identifier(), Option.apply(insert.staticPartitions()))
            .isEmpty();
  }

  static boolean isInDatabase(JdbcOptionsInWrite options) {
    try (Connection connection =
        JdbcDialects.get(options.url()).createConnectionFactory(options).apply(-1)) {
      return JdbcUtils.tableExists(connection, options);
    } catch (SQLException unreachable) {
      // The write itself is about to report that, and its rows are checked first.
      return false;
    }
  }
}
