package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.SourceFormats;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.analysis.NoSuchDatabaseException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.catalyst.plans.logical.V2CreateTablePlan;
import org.apache.spark.sql.execution.command.CreateDataSourceTableAsSelectCommand;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.command.CreateTableCommand;
import org.apache.spark.sql.execution.command.CreateTableLikeCommand;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * Tables that are created where there may be files already. Without a location there are none:
 * Spark creates a managed table only in an empty directory.
 */
public record TableCreation(LogicalPlan command, DatasetResolver datasets) {
  Optional<Effect> effect() {
    if (command instanceof CreateDataSourceTableCommand create) {
      return Optional.of(of(create.table()));
    }
    if (command instanceof CreateTableCommand create) {
      return Optional.of(of(create.table()));
    }
    if (command instanceof CreateTableLikeCommand like) {
      return Optional.of(like.fileFormat().locationUri().isEmpty() ? Effect.NONE : of(like));
    }
    if (command.nodeName().equals("CreateTableLike")) {
      // Only the catalog knows what it would make of the files at a location.
      return Optional.of(Effect.NONE)
          .filter(none -> Accessors.get(command, Option.class, "location").isEmpty());
    }
    return command instanceof CreateTable create
        ? Optional.of(of(create, create.tableSpec()))
        : Optional.empty();
  }

  /**
   * The command as Spark runs it. A CTAS that doesn't find its table writes in overwrite mode,
   * whatever mode the job gave.
   */
  LogicalPlan asCarriedOut() {
    if (!(command instanceof CreateDataSourceTableAsSelectCommand create)
        || create.mode() == SaveMode.Overwrite) {
      return command;
    }
    CatalogTable table = create.table();
    DatasetRef target = datasets.of(table);
    boolean inDatabase = target.storage().isEmpty() && target.addresses().size() > 1;
    boolean mayFindFiles =
        table.storage().locationUri().isDefined()
            && (create.mode() != SaveMode.ErrorIfExists
                || datasets.conf().allowNonEmptyLocationInCTAS());
    boolean replaces =
        (inDatabase || mayFindFiles)
            && !datasets.catalog().tableExists(table.identifier())
            && (inDatabase || new DirectoryLookup(datasets).holdsData(target));
    return replaces
        ? create.copy(table, SaveMode.Overwrite, create.query(), create.outputColumnNames())
        : command;
  }

  /** A {@code saveAsTable} overwrite to a new path drops the old table, with the files it owns. */
  List<Effect> ofDroppedTable() {
    if (!(command instanceof CreateDataSourceTableAsSelectCommand create)
        || create.mode() != SaveMode.Overwrite
        || create.table().storage().locationUri().isEmpty()) {
      return List.of();
    }
    try {
      CatalogTable old = datasets.catalog().getTableMetadata(create.table().identifier());
      return datasets.of(old).storage().equals(datasets.of(create.table()).storage())
          ? List.of()
          : new TableDeletions(command, datasets).ofTable(old);
    } catch (NoSuchDatabaseException | NoSuchTableException absent) {
      return List.of();
    }
  }

  /** A table of the session's own catalog. */
  public Effect of(CatalogTable table) {
    return of(table, table.schema());
  }

  /** The same, for a CTAS that adds its rows to the files that it finds. */
  public Effect of(CatalogTable table, StructType schema) {
    if (table.storage().locationUri().isEmpty()) {
      return Effect.NONE;
    }
    DatasetRef target = datasets.of(table);
    return adoption(
        target,
        () -> datasets.catalog().tableExists(table.identifier()),
        () -> adopting(target, schema, keys(table), Scala.map(table.storage().properties())));
  }

  private Effect of(V2CreateTablePlan create, TableSpecBase spec) {
    if (spec.location().isEmpty() || !(create.name() instanceof ResolvedIdentifier name)) {
      return Effect.NONE;
    }
    DatasetRef target = datasets.ofNew(name.catalog(), name.identifier(), spec);
    // An Iceberg table has only the files that its own metadata lists.
    return "iceberg".equals(target.format())
        ? Effect.NONE
        : adoption(
            target,
            () -> TableHandle.load(name.catalog(), name.identifier()).isPresent(),
            () ->
                adopting(
                    target,
                    create.tableSchema(),
                    TableHandle.partitioning(Scala.list(create.partitioning())),
                    Map.of()));
  }

  private Effect of(CreateTableLikeCommand like) {
    DatasetRef name = ViewCommands.named(like.targetTable(), datasets);
    List<Address> addresses =
        List.of(
            datasets.storage().of(like.fileFormat().locationUri().get()), name.addresses().get(0));
    return adoption(
        new DatasetRef(addresses, null, name.catalog()),
        () -> datasets.catalog().tableExists(like.targetTable()),
        () -> {
          CatalogTable model =
              datasets.catalog().getTempViewOrPermanentTableMetadata(like.sourceTable());
          DatasetRef target = new DatasetRef(addresses, format(like, model), name.catalog());
          return adopting(target, model.schema(), keys(model), Map.of());
        });
  }

  private String format(CreateTableLikeCommand like, CatalogTable model) {
    if (like.fileFormat().inputFormat().isDefined()) {
      return SourceFormats.ofSerde(like.fileFormat());
    }
    return like.provider().isEmpty() && model.provider().isDefined()
        ? SourceFormats.ofTable(model, datasets.conf())
        : SourceFormats.named(
            Scala.optional(like.provider()).orElseGet(datasets.conf()::defaultDataSourceName),
            datasets.conf());
  }

  private Effect adoption(DatasetRef target, BooleanSupplier exists, Supplier<Effect> adopting) {
    return new Effect.Adoption(
        command.nodeName(),
        target,
        () -> !exists.getAsBoolean() && new DirectoryLookup(datasets).holdsData(target),
        adopting);
  }

  /** A table that is given no columns takes those of its files. */
  private Change adopting(
      DatasetRef target, StructType schema, List<Partitioning> keys, Map<String, String> options) {
    if (schema.nonEmpty()) {
      return Change.of(Operation.ALTER, command, target, new WritePayload.Adopted(schema))
          .withPartitioning(keys);
    }
    String files = datasets.storage().path(target.storage().orElseThrow()).toString();
    StructType inferred =
        datasets.session().read().format(target.format()).options(options).load(files).schema();
    return Change.of(Operation.ALTER, command, target, new WritePayload.Adopted(inferred));
  }

  private static List<Partitioning> keys(CatalogTable table) {
    return Scala.list(table.partitionColumnNames()).stream().map(Partitioning::by).toList();
  }
}
