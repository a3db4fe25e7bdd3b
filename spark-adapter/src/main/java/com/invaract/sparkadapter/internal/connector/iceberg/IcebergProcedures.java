package com.invaract.sparkadapter.internal.connector.iceberg;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.sparkadapter.internal.shim.ProcedureShim;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.V2Definitions;
import com.invaract.sparkadapter.internal.statement.WritePayload;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Cleanup;
import com.invaract.verification.spi.facts.Operation;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.iceberg.spark.Spark3Util;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Call;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/** {@code CALL system.<procedure>(...)}. */
final class IcebergProcedures {
  private static final String PACKAGE = "org.apache.iceberg.spark.procedures.";
  private static final Set<String> KEEP_ROWS =
      Set.of(
          "AncestorsOf",
          "ComputePartitionStats",
          "ComputeTableStats",
          "CreateChangelogView",
          "ExpireSnapshots",
          "RewriteDataFiles",
          "RewriteManifests",
          "RewritePositionDeleteFiles");

  private final Call call;
  private final DatasetResolver datasets;

  private IcebergProcedures(Call call, DatasetResolver datasets) {
    this.call = call;
    this.datasets = datasets;
  }

  /** Empty for a procedure that is not known, or whose result can't be known beforehand. */
  static Optional<Effect> effect(Call call, DatasetResolver datasets) {
    String className = ProcedureShim.procedure(call).getClass().getName();
    return className.startsWith(PACKAGE)
        ? new IcebergProcedures(call, datasets)
            .effect(className.substring(PACKAGE.length()).replaceFirst("Procedure$", ""))
        : Optional.empty();
  }

  private Optional<Effect> effect(String procedure) {
    if (KEEP_ROWS.contains(procedure)
        || (procedure.equals("FastForwardBranch") && !argument("branch").equals("main"))) {
      return Optional.of(Effect.NONE);
    }
    return switch (procedure) {
      case "RollbackToSnapshot", "RollbackToTimestamp", "SetCurrentSnapshot" ->
          moving(IcebergSnapshots::rollback);
      case "CherrypickSnapshot" -> moving(table -> table.cherryPick(argument("snapshot_id")));
      case "PublishChanges" -> moving(table -> table.publish(argument("wap_id")));
      case "FastForwardBranch" -> moving(table -> table.fastForward(argument("to")));
      case "RemoveOrphanFiles" ->
          argument("dry_run").equals("true")
              ? Optional.of(Effect.NONE)
              : maintaining(this::orphans);
      case "RewriteTablePath" ->
          argument("staging_location").isEmpty()
              ? Optional.of(Effect.NONE)
              : maintaining(this::staged);
      case "AddFiles" ->
          Optional.of(
              on(
                  "table",
                  catalog(),
                  table ->
                      V2Definitions.altered(
                          call,
                          table,
                          new WritePayload.Adopted(V2Definitions.schema(table)),
                          datasets)));
      case "MigrateTable" -> Optional.of(on("table", catalog(), table -> takenOver(table, true)));
      case "SnapshotTable" ->
          Optional.of(
              on(
                  "source_table",
                  Catalogs.of(datasets.session()).v2SessionCatalog(),
                  table -> takenOver(table, false)));
      default -> Optional.empty();
    };
  }

  private Optional<Effect> moving(Function<IcebergSnapshots, Change> move) {
    return Optional.of(
        on("table", catalog(), table -> move.apply(new IcebergSnapshots(call, table, datasets))));
  }

  /** For a table that isn't there, the procedure fails by itself. */
  private Optional<Effect> maintaining(Function<DatasetRef, Effect> effect) {
    Spark3Util.CatalogAndIdentifier name = name("table", catalog());
    return TableHandle.load(name.catalog(), name.identifier())
        .map(table -> effect.apply(datasets.of(table).get(0)))
        .or(() -> Optional.of(Effect.NONE));
  }

  /** Iceberg deletes every old file in the directory that the table doesn't list. */
  private Effect orphans(DatasetRef table) {
    String given = argument("location");
    // Iceberg picks from a list of files by comparing the start of their paths as text.
    boolean byPrefix = !argument("file_list_view").isEmpty() && !given.endsWith("/");
    Cleanup.Extent extent = byPrefix ? Cleanup.Extent.PATH_PREFIX : Cleanup.Extent.VISIBLE_FILES;
    return (given.isEmpty() ? table.storage() : Optional.of(datasets.storage().of(given)))
        .<Effect>map(
            directory ->
                new Effect.Deletion("remove_orphan_files", new Cleanup(directory, extent, table)))
        .orElse(Effect.NONE);
  }

  /** Each metadata file is copied from below the source prefix to below the staging location. */
  private Effect staged(DatasetRef table) {
    String staging = argument("staging_location");
    return datasets.storage().of(staging).equals(datasets.storage().of(argument("source_prefix")))
        ? Effect.Refused.of(
                call,
                "would write its copies over the metadata of " + table.describe(),
                "Give a staging_location other than the source_prefix.")
            .on(table)
        : new IcebergProperties(call, datasets).storedIn(staging, table);
  }

  /** An Iceberg table over another table's files: in its place, or beside it. */
  private Effect takenOver(TableHandle source, boolean inPlace) {
    Spark3Util.CatalogAndIdentifier name = name("table", catalog());
    DatasetRef before = datasets.of(source).get(0);
    Option<String> location =
        inPlace
            ? Option.apply(source.table().properties().get(TableCatalog.PROP_LOCATION))
            : Option.apply(argument("location").isEmpty() ? null : argument("location"));
    DatasetRef after =
        datasets.ofNew(name.catalog(), name.identifier(), PlanShim.tableSpec("iceberg", location));
    StructType schema = V2Definitions.schema(source);
    return Change.of(
            Operation.ALTER,
            call,
            after,
            inPlace ? new WritePayload.Moved(before, schema) : new WritePayload.Adopted(schema))
        .withPartitioning(source.partitioning());
  }

  private Effect on(
      String parameter, CatalogPlugin defaultCatalog, Function<TableHandle, Effect> effect) {
    Spark3Util.CatalogAndIdentifier name = name(parameter, defaultCatalog);
    return TableHandle.load(name.catalog(), name.identifier())
        .map(effect)
        .orElseGet(
            () ->
                Effect.Refused.of(
                    call,
                    "names a table that can't be found",
                    "Correct the procedure's '" + parameter + "' argument."));
  }

  private Spark3Util.CatalogAndIdentifier name(String parameter, CatalogPlugin defaultCatalog) {
    return Spark3Util.catalogAndIdentifier(
        parameter, datasets.session(), argument(parameter), defaultCatalog);
  }

  private CatalogPlugin catalog() {
    Object procedure = ProcedureShim.procedure(call);
    return SparkReflection.field(
        procedure, procedure.getClass().getSuperclass(), "tableCatalog", CatalogPlugin.class);
  }

  /** Empty when it was left out. */
  private String argument(String parameter) {
    Expression value =
        Objects.requireNonNull(
            ProcedureShim.arguments(call).get(parameter),
            "the procedure has no parameter " + parameter);
    return Objects.toString(value.eval(null), "");
  }
}
