package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.catalyst.plans.logical.AddPartitionField;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.catalyst.plans.logical.CreateOrReplaceBranch;
import org.apache.spark.sql.catalyst.plans.logical.DropPartitionField;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.ReplacePartitionField;
import org.apache.spark.sql.connector.expressions.Transform;

/** The statements that Iceberg's SQL extensions add. */
final class IcebergCommands {
  private IcebergCommands() {}

  static Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (command instanceof Call call) {
      return IcebergProcedures.effect(call, datasets);
    }
    if (command instanceof CreateOrReplaceBranch branch) {
      // Replacing the main branch has the effect of a rollback.
      return Optional.of(
          branch.replace() && branch.branch().equals("main")
              ? on(
                  Scala.list(branch.table()),
                  datasets,
                  table -> new IcebergSnapshots(command, table, datasets).rollback())
              : Effect.NONE);
    }
    if (command instanceof AddPartitionField add) {
      return Optional.of(
          repartitioned(
              command, Scala.list(add.table()), List.of(), List.of(add.transform()), datasets));
    }
    if (command instanceof DropPartitionField drop) {
      return Optional.of(
          repartitioned(
              command, Scala.list(drop.table()), List.of(drop.transform()), List.of(), datasets));
    }
    if (command instanceof ReplacePartitionField replace) {
      return Optional.of(
          repartitioned(
              command,
              Scala.list(replace.table()),
              List.of(replace.transformFrom()),
              List.of(replace.transformTo()),
              datasets));
    }
    return IcebergViews.effect(command, datasets);
  }

  private static Effect repartitioned(
      LogicalPlan command,
      List<String> name,
      List<Transform> dropped,
      List<Transform> added,
      DatasetResolver datasets) {
    return on(
        name,
        datasets,
        table -> {
          List<Transform> keys = new ArrayList<>(Arrays.asList(table.table().partitioning()));
          dropped.forEach(transform -> keys.removeIf(key -> isNamedBy(key, transform, table)));
          keys.addAll(added);
          List<Partitioning> partitioning = TableHandle.partitioning(keys);
          return IcebergConnector.withSameColumns(command, table, datasets)
              .withPartitioning(partitioning);
        });
  }

  /**
   * A partition key is named by its transform, in the singular or plural, or by its field's name.
   */
  private static boolean isNamedBy(Transform key, Transform given, TableHandle table) {
    if (key.describe().replace("s(", "(").equalsIgnoreCase(given.describe().replace("s(", "("))) {
      return true;
    }
    List<Transform> keys = Arrays.asList(table.table().partitioning());
    List<String> fields =
        ((SparkTable) table.table())
            .table().spec().fields().stream()
                .filter(field -> !field.transform().isVoid())
                .map(org.apache.iceberg.PartitionField::name)
                .toList();
    return fields.get(keys.indexOf(key)).equalsIgnoreCase(given.describe());
  }

  private static Effect on(
      List<String> name, DatasetResolver datasets, Function<TableHandle, Effect> effect) {
    Spark3Util.CatalogAndIdentifier found =
        Spark3Util.catalogAndIdentifier(datasets.session(), name);
    return TableHandle.load(found.catalog(), found.identifier()).map(effect).orElse(Effect.NONE);
  }
}
