package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.shim.PlanKeys;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import com.invaract.sparkadapter.internal.shim.StreamOptions;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.StreamWrites;
import com.invaract.sparkadapter.internal.statement.V1Writes;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.OverwriteBounds;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.streaming.OutputMode;
import scala.Option;

/** The statements that hand Hudi a query's rows: {@code save}, a stream, INSERT and CTAS. */
final class HudiWrites {
  private HudiWrites() {}

  static Optional<Effect> ofSparksCommand(LogicalPlan command, DatasetResolver datasets) {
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

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    return switch (command.nodeName()) {
      case "InsertIntoHoodieTableCommand" -> insert(command, datasets);
      case "CreateHoodieTableAsSelectCommand" -> Optional.of(create(command, datasets));
      default -> Optional.empty();
    };
  }

  /**
   * Hudi 1.0 reads the session's settings only for SQL. An operation that stands there still counts
   * for a write by path, unless it would spare the write the check of its columns.
   */
  private static Effect byPath(
      Change write, Options given, List<String> partitionBy, DatasetResolver datasets) {
    Options own = defaults().and(given);
    Optional<String> inSession =
        given.get(HudiWrite.OPERATION).isPresent()
            ? Optional.empty()
            : HudiWrite.operation(ofSession(datasets));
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

  /** Empty when the query is not lined up with the table yet, as before Hudi 1.0. */
  private static Optional<Effect> insert(LogicalPlan command, DatasetResolver datasets) {
    CatalogTable table =
        Accessors.get(command, LogicalRelation.class, "logicalRelation").catalogTable().get();
    Rows rows = HudiColumns.rowsOf(Accessors.get(command, LogicalPlan.class, "query"));
    if (command.children().isEmpty()
        && !rows.names()
            .containsAll(List.of(HudiColumns.withoutMeta(table.schema()).fieldNames()))) {
      return Optional.empty();
    }
    Optional<HudiDirectory> existing = HudiDirectory.at(new Path(table.location()), datasets);
    Options options =
        ofTable(table, datasets, existing.map(HudiDirectory::properties).orElse(Options.NONE));
    Change write =
        Change.write(command, datasets.of(table), rows.insertedBy(command), SaveMode.APPEND);
    List<String> keys = Scala.list(table.partitionColumnNames());
    Effect effect = new HudiWrite(write, options, keys, existing).effect();
    if (!Accessors.get(command, Boolean.class, "overwrite")) {
      return Optional.of(effect);
    }
    return effect instanceof Change change && change.operation() == Operation.WRITE
        ? Optional.of(overwrite(command, change, options, datasets))
        : Optional.empty();
  }

  /** An INSERT OVERWRITE, whose scope an overwriting operation has already decided. */
  private static Change overwrite(
      LogicalPlan insert, Change change, Options options, DatasetResolver datasets) {
    if (change.saveMode() == SaveMode.OVERWRITE) {
      return change;
    }
    boolean dynamic =
        options
            .get("hoodie.datasource.overwrite.mode")
            .orElseGet(
                () -> datasets.conf().getConfString(SQLConf.PARTITION_OVERWRITE_MODE().key()))
            .equalsIgnoreCase("dynamic");
    List<String> fixedKeys = new ArrayList<>();
    Scala.map((scala.collection.Map<?, ?>) Accessors.get(insert, Object.class, "partitionSpec"))
        .forEach(
            (key, value) -> {
              if (((Option<?>) value).isDefined()) {
                fixedKeys.add(key.toString());
              }
            });
    return change
        .withSaveMode(SaveMode.OVERWRITE)
        .overwriting(dynamic, fixedKeys.size())
        .boundedBy(OverwriteBounds.of(fixedKeys));
  }

  private static Effect create(LogicalPlan command, DatasetResolver datasets) {
    CatalogTable table = Accessors.get(command, CatalogTable.class, "table");
    Change write =
        Change.write(
            command,
            datasets.of(table),
            HudiColumns.rowsOf(Accessors.get(command, LogicalPlan.class, "query")),
            Change.mode(Accessors.get(command, org.apache.spark.sql.SaveMode.class, "mode")));
    Optional<HudiDirectory> existing =
        write.saveMode() == SaveMode.APPEND
            ? HudiDirectory.at(new Path(datasets.location(table)), datasets)
            : Optional.empty();
    Options options = ofTable(table, datasets, Options.NONE);
    return new HudiWrite(write, options, Scala.list(table.partitionColumnNames()), existing)
        .effect();
  }

  /** The sink of a stream that has passed makes this write for each batch, and runs no job code. */
  private static boolean isBulkInsertOfStream(LogicalPlan command, DatasetResolver datasets) {
    return command instanceof AppendData append
        && append.table() instanceof DataSourceV2Relation relation
        && HudiConnector.isHudis(relation.table())
        && SqlExecutions.current(datasets.session().sparkContext())
            .map(batch -> PlanKeys.sinkOfBatch(batch.logical()))
            .filter(HudiConnector::isHudis)
            .isPresent();
  }

  /** The options of a SQL statement, in Hudi's order of precedence. */
  private static Options ofTable(CatalogTable table, DatasetResolver datasets, Options stored) {
    return defaults()
        .and(Options.of(table.storage().properties()))
        .and(Options.of(table.properties()))
        .and(stored)
        .and(ofSession(datasets));
  }

  private static Options ofSession(DatasetResolver datasets) {
    return Options.of(datasets.conf().getAllConfs());
  }

  /** Those of {@code hudi-defaults.conf}. */
  private static Options defaults() {
    return Options.of(
        Accessors.getStatic(
            "org.apache.hudi.common.config.DFSPropertiesConfiguration",
            Properties.class,
            "getGlobalProps"));
  }
}
