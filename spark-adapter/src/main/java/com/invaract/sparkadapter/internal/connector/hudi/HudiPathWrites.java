package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.sparkadapter.internal.shim.StreamOptions;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.StreamWrites;
import com.invaract.sparkadapter.internal.statement.V1Writes;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.streaming.OutputMode;

/** The writes that name a Hudi table by its path: {@code save} and a stream. */
final class HudiPathWrites {
  private HudiPathWrites() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof SaveIntoDataSourceCommand save
        && HudiConnector.isHudis(save.dataSource())) {
      Change write =
          V1Writes.toSource(save, datasets).withContent(HudiColumns.rowsOf(save.query()));
      List<String> partitionBy =
          Objects.requireNonNull(write.partitioning()).stream()
              .map(Write.Partitioning::column)
              .toList();
      return Optional.of(byPath(write, Options.of(save.options()), partitionBy, datasets));
    }
    if (command instanceof WriteToStream start && HudiConnector.isHudis(start.sink())) {
      Options options = StreamOptions.ofStartingStream();
      DatasetRef sink = datasets.ofSource(HudiConnector.FORMAT, options).get(0);
      // The sink ignores partitionBy, and overwrites in the update mode too.
      Change write =
          Change.write(
              start,
              StreamWrites.to(start, sink, datasets).target(),
              HudiColumns.rowsOf(start.inputQuery()),
              Change.mode(!start.outputMode().equals(OutputMode.Append())));
      return Optional.of(byPath(write, options, List.of(), datasets));
    }
    return isBulkInsertOfStream(command, datasets) ? Optional.of(Effect.NONE) : Optional.empty();
  }

  /**
   * Hudi 1.0 reads the session's settings only for SQL. An operation that stands there still counts
   * for a write by path, unless it would spare the write the check of its columns.
   */
  private static Effect byPath(
      Change write, Options given, List<String> partitionBy, DatasetResolver datasets) {
    Options own = HudiSettings.defaults().and(given);
    Optional<String> inSession =
        given.get(HudiWrite.OPERATION).isPresent()
            ? Optional.empty()
            : HudiWrite.operation(HudiSettings.ofSession(datasets));
    Options options =
        inSession
            .filter(operation -> operation.startsWith("insert_overwrite"))
            .map(operation -> own.and(Options.of(Map.of(HudiWrite.OPERATION, operation))))
            .orElse(own);
    Optional<HudiDirectory> existing =
        given
            .get("path")
            .filter(path -> write.saveMode() != SaveMode.OVERWRITE)
            .flatMap(path -> HudiDirectory.at(new Path(path), datasets));
    HudiWrite hudi = new HudiWrite(write, options, partitionBy, existing);
    return inSession.filter(operation -> operation.startsWith("delete")).isPresent()
        ? hudi.refused(
            "may or may not delete rows, since the session's settings ask for a delete and the writer's options don't")
        : hudi.effect();
  }

  /** The sink of a stream that has passed makes this write for each batch, and runs no job code. */
  private static boolean isBulkInsertOfStream(LogicalPlan command, DatasetResolver datasets) {
    return command instanceof AppendData append
        && append.table() instanceof DataSourceV2Relation relation
        && HudiConnector.isHudis(relation.table())
        && SqlExecutions.currentSink(datasets.session().sparkContext())
            .filter(HudiConnector::isHudis)
            .isPresent();
  }
}
