package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.sparkadapter.internal.statement.AssignmentRewriter;
import com.invaract.sparkadapter.internal.statement.CommandTable;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.plan.SideDoors;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.V2TableWithV1Fallback;
import org.apache.spark.sql.execution.datasources.LogicalRelation;

/** Hudi tables, by name and by path. */
public final class HudiConnector implements Connector {
  static final String FORMAT = "hudi";

  @Override
  public CommandTable commands() {
    return HudiCommandTable.TABLE;
  }

  @Override
  public Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    if (!command.getClass().getName().startsWith(HudiCommandTable.COMMANDS)) {
      return HudiRowChanges.isYetToBeConverted(command)
          ? Optional.of(Effect.NONE)
          : HudiPathWrites.effect(command, datasets)
              .or(() -> HudiTableWrites.effect(command, datasets));
    }
    if (command.nodeName().equals("CallProcedureHoodieCommand")) {
      return HudiCommandTable.keepsRows(Accessors.get(command, Object.class, "procedure"))
          ? Optional.of(Effect.NONE)
          : Optional.empty();
    }
    return HudiTableWrites.effect(command, datasets)
        .or(() -> HudiRowChanges.effect(command, datasets))
        .or(() -> HudiDefinitions.effect(command, datasets));
  }

  @Override
  public Optional<LogicalPlan> withValues(LogicalPlan command, AssignmentRewriter assigned) {
    if (command.getClass().getName().startsWith(HudiCommandTable.COMMANDS)) {
      throw new IllegalStateException(
          "runtimeDataQuality can't guard the values of Hudi's MERGE or UPDATE;"
              + " filter them so that the constraints are proved, or upsert with save");
    }
    return Optional.empty();
  }

  @Override
  public List<DatasetRef> relation(LogicalRelation relation, DatasetResolver datasets) {
    return HudiReads.datasets(relation.relation(), datasets);
  }

  @Override
  public List<DatasetRef> table(TableHandle handle, DatasetResolver datasets) {
    return isHudis(handle.table()) && handle.table() instanceof V2TableWithV1Fallback table
        ? List.of(datasets.of(table.v1Table()))
        : List.of();
  }

  @Override
  public Set<String> systemColumns(LogicalPlan leaf) {
    return HudiReads.readsHudi(leaf) ? HudiColumns.META : Set.of();
  }

  @Override
  public Optional<SideDoors> sideDoors(LogicalPlan leaf, DatasetResolver datasets) {
    return HudiReads.readsHudi(leaf)
        ? Optional.of(HudiReads.sideDoors(leaf, datasets))
        : Optional.empty();
  }

  /** The session's settings may make any read incremental, or one of an older instant. */
  @Override
  public boolean readsOtherVersion(LogicalPlan leaf, DatasetResolver datasets) {
    return HudiReads.readsHudi(leaf);
  }

  static boolean isHudis(Object instance) {
    String name = instance.getClass().getName();
    return name.startsWith("org.apache.hudi.") || name.startsWith("org.apache.spark.sql.hudi.");
  }
}
