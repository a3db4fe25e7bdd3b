package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.OverwriteBounds;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.AppendData;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.V2WriteCommand;
import org.apache.spark.sql.connector.catalog.V2TableWithV1Fallback;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/** The writes that reach a Hudi table through a catalog: INSERT, CTAS and {@code writeTo}. */
final class HudiTableWrites {
  private HudiTableWrites() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof V2WriteCommand write
        && write.table() instanceof DataSourceV2Relation relation
        && HudiConnector.isHudis(relation.table())
        && relation.table() instanceof V2TableWithV1Fallback table) {
      // Hudi deletes the whole table for an overwrite, whatever its condition is.
      Change change =
          Change.write(
              command,
              datasets.of(table.v1Table()),
              HudiColumns.rowsOf(write.query()),
              Change.mode(!(command instanceof AppendData)));
      return Optional.of(toTable(change, table.v1Table(), datasets));
    }
    return switch (command.nodeName()) {
      case "InsertIntoHoodieTableCommand" -> insert(command, datasets);
      case "CreateHoodieTableAsSelectCommand" -> Optional.of(create(command, datasets));
      default -> Optional.empty();
    };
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
    boolean overwrites = Accessors.get(command, Boolean.class, "overwrite");
    Options options = HudiSettings.ofTable(table, existing, overwrites, datasets);
    Change write =
        Change.write(command, datasets.of(table), rows.insertedBy(command), SaveMode.APPEND);
    List<String> keys = Scala.list(table.partitionColumnNames());
    Effect effect = new HudiWrite(write, options, keys, existing).effect();
    if (!overwrites) {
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
    return toTable(write, table, datasets);
  }

  private static Effect toTable(Change write, CatalogTable table, DatasetResolver datasets) {
    boolean appends = write.saveMode() == SaveMode.APPEND;
    Optional<HudiDirectory> existing =
        appends ? HudiDirectory.at(new Path(datasets.location(table)), datasets) : Optional.empty();
    Options options = HudiSettings.ofTable(table, existing, !appends, datasets);
    return new HudiWrite(write, options, Scala.list(table.partitionColumnNames()), existing)
        .effect();
  }
}
