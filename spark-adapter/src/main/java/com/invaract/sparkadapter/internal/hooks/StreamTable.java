package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.shim.CallStackProbe.Frame;
import com.invaract.sparkadapter.internal.shim.Catalogs;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.ResolvedIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.CreateTable;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.command.CreateDataSourceTableCommand;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * {@code toTable} creates a missing table before its stream can be checked. This drops it again,
 * but only for the call that created it, and only if no row and no older file would go with it.
 */
record StreamTable(DatasetResolver datasets) {
  /** What Delta and Iceberg write for an empty table. */
  private static final Set<String> LOGS = Set.of("_delta_log", "metadata");

  /**
   * Each call parses the table's name anew, and gives that very string to both the creation and a
   * V2 table's stream. So no other call finds a note that is kept under its identity.
   */
  private static final WeakIdentityMap<Site> BY_CALL = new WeakIdentityMap<>();

  /** The notes for V1 tables, whose names lose their identity. {@link #askedFor} clears them. */
  private static final WeakIdentityMap<Map<List<String>, Site>> BY_SESSION =
      new WeakIdentityMap<>();

  /** Where a table was to be created, if that was known, and what was there. */
  record Site(Address.@Nullable Storage address, boolean existed, Set<String> entries) {
    static final Site UNKNOWN = new Site(null, true, Set.of());
  }

  /** Called with each statement that has passed. */
  void noteCreation(LogicalPlan plan) {
    if (plan instanceof CreateDataSourceTableCommand create && Frame.TO_TABLE.isRunning()) {
      noteInSession(create.table().identifier(), siteOf(datasets.of(create.table())));
    } else if (plan instanceof CreateTable create
        && create.name() instanceof ResolvedIdentifier resolved
        && Frame.TO_TABLE.isRunning()) {
      Identifier name = resolved.identifier();
      Site site = siteOf(datasets.ofNew(resolved.catalog(), name, create.tableSpec()));
      BY_CALL.put(name.name(), site);
      if (resolved.catalog().name().equals(DatasetResolver.SESSION_CATALOG)
          && name.namespace().length == 1) {
        noteInSession(new TableIdentifier(name.name(), Option.apply(name.namespace()[0])), site);
      }
    }
  }

  /** Clears an earlier call's note. Each {@code toTable} begins by asking if its table exists. */
  static void askedFor(SessionCatalog session, String database, String table) {
    Map<List<String>, Site> notes = BY_SESSION.get(session);
    if (notes != null
        && notes.containsKey(List.of(database, table))
        && Frame.TO_TABLE.isCalling("tableExists")) {
      notes.remove(List.of(database, table));
    }
  }

  /** Removes and returns the note that this start created its table, or null if it didn't. */
  @Nullable Site take(WriteToStream start) {
    if (start.catalogAndIdent().isDefined()) {
      return BY_CALL.remove(start.catalogAndIdent().get()._2().name());
    }
    Map<List<String>, Site> notes = BY_SESSION.get(datasets.catalog());
    return notes == null || start.catalogTable().isEmpty()
        ? null
        : notes.remove(fullName(start.catalogTable().get().identifier()));
  }

  /** Drops the table if this start created it, and describes anything that is left. */
  Optional<String> dropIfMadeFor(WriteToStream start) throws IOException {
    Site noted = take(start);
    if (noted == null) {
      return Optional.empty();
    }
    CatalogTable v1 = Scala.orNull(start.catalogTable());
    TableCatalog catalog = v1 == null ? start.catalogAndIdent().get()._1() : sessionCatalog();
    Identifier name =
        v1 == null
            ? start.catalogAndIdent().get()._2()
            : Identifier.of(new String[] {v1.database()}, v1.identifier().table());
    TableHandle table = TableHandle.load(catalog, name).orElseThrow();
    Address.Storage address = addressOf(v1 == null ? datasets.of(table).get(0) : datasets.of(v1));
    Site before = address != null && address.equals(noted.address()) ? noted : Site.UNKNOWN;
    StreamDirectory directory = address == null ? null : directory(address);
    Set<String> added =
        new HashSet<>(directory == null ? Set.of() : directory.entries().orElse(Set.of()));
    added.removeAll(before.entries());
    // Any other drop may take the whole directory with it.
    boolean dropKeepsFiles = v1 != null && v1.tableType().equals(CatalogTableType.EXTERNAL());
    if (!LOGS.containsAll(added)
        || !(dropKeepsFiles || before.entries().isEmpty())
        || (v1 == null && hasRows(table))
        || !catalog.dropTable(name)) {
      return Optional.of(
          "the new table %s.%s, since a drop might lose files or rows"
              .formatted(catalog.name(), name));
    }
    if (directory == null || directory.entries().isEmpty()) {
      return Optional.empty();
    }
    if (before.address() == null) {
      return Optional.of("the dropped table's directory " + directory);
    }
    for (String log : added) {
      directory.files().delete(directory.child(log).path(), true);
    }
    if (!before.existed()) {
      directory.deleteIfEmpty();
    }
    return Optional.empty();
  }

  private void noteInSession(TableIdentifier name, Site site) {
    SessionCatalog session = datasets.catalog();
    DropHoldingCatalog.install(session, datasets.session().sparkContext());
    synchronized (session) {
      Map<List<String>, Site> notes = BY_SESSION.get(session);
      notes = notes == null ? new ConcurrentHashMap<>() : notes;
      notes.put(fullName(name), site);
      BY_SESSION.put(session, notes);
    }
  }

  private List<String> fullName(TableIdentifier name) {
    TableIdentifier qualified = datasets.catalog().qualifyIdentifier(name);
    return List.of(qualified.database().get(), qualified.table());
  }

  private Site siteOf(DatasetRef table) {
    Address.Storage address = addressOf(table);
    if (address == null) {
      return Site.UNKNOWN;
    }
    try {
      Optional<Set<String>> entries = directory(address).entries();
      return new Site(address, entries.isPresent(), entries.orElse(Set.of()));
    } catch (IOException | IllegalArgumentException unreadable) {
      return Site.UNKNOWN;
    }
  }

  /** Reads the table, because a V2 table may keep its rows outside its directory. */
  private boolean hasRows(TableHandle table) {
    LogicalPlan rows =
        DataSourceV2Relation.create(
            table.table(), Option.apply(table.catalog()), Option.apply(table.name()));
    return !datasets
        .session()
        .sessionState()
        .executePlan(rows, CommandExecutionMode.SKIP())
        .toRdd()
        .isEmpty();
  }

  private TableCatalog sessionCatalog() {
    return (TableCatalog) Catalogs.of(datasets.session()).catalog(DatasetResolver.SESSION_CATALOG);
  }

  private StreamDirectory directory(Address.Storage address) {
    return new StreamDirectory(datasets.storage().path(address), datasets);
  }

  private static Address.@Nullable Storage addressOf(DatasetRef table) {
    return table.addresses().get(0) instanceof Address.Storage stored ? stored : null;
  }
}
