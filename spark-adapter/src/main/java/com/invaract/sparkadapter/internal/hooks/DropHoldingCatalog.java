package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.Callers;
import com.invaract.sparkadapter.internal.Internals;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;

/**
 * {@code saveAsTable} in overwrite mode drops the table, and only then plans the write. This holds
 * that drop back until the write has passed and starts to run. If it never does, for a rejection,
 * an analysis error or a driver that dies, the table was never touched. All else is passed through.
 */
final class DropHoldingCatalog extends ExternalCatalogWithListener {
  private record Drop(String database, String table, boolean purge) {}

  private final ExternalCatalog shared;
  private final SparkContext context;

  @SuppressWarnings("ThreadLocalUsage") // A drop belongs to one thread's call on one session.
  private final ThreadLocal<Drop> held = new ThreadLocal<>();

  private DropHoldingCatalog(ExternalCatalog shared, SparkContext context) {
    super(shared);
    this.shared = shared;
    this.context = context;
  }

  static void install(SessionCatalog catalog, SparkContext context) {
    synchronized (catalog) {
      if (!(catalog.externalCatalog() instanceof DropHoldingCatalog)) {
        Internals.replaceExternalCatalog(
            catalog, new DropHoldingCatalog(catalog.externalCatalog(), context));
      }
    }
  }

  @Override
  public ExternalCatalog unwrapped() {
    return shared instanceof ExternalCatalogWithListener wrapper ? wrapper.unwrapped() : shared;
  }

  @Override
  public void dropTable(String database, String table, boolean ignoreIfNotExists, boolean purge) {
    if (Callers.isDropBySaveAsTable()) {
      held.set(new Drop(database, table, purge));
    } else {
      shared.dropTable(database, table, ignoreIfNotExists, purge);
    }
  }

  /** The command that writes the new table begins by asking whether the old one is gone. */
  @Override
  public boolean tableExists(String database, String table) {
    Drop drop = held.get();
    if (drop != null
        && drop.database().equals(database)
        && drop.table().equals(table)
        && isOverwriteRunning()) {
      held.remove();
      shared.dropTable(database, table, true, drop.purge());
    }
    return shared.tableExists(database, table);
  }

  /**
   * Only {@code saveAsTable} makes a V1 CTAS in overwrite mode, so a drop that an earlier call left
   * behind stays held.
   */
  private boolean isOverwriteRunning() {
    return Executions.currentCommand(context)
        .filter(
            command ->
                command.nodeName().equals("CreateDataSourceTableAsSelectCommand")
                    || command.nodeName().equals("CreateHiveTableAsSelectCommand"))
        .filter(
            command ->
                IntStream.range(0, command.productArity())
                    .anyMatch(
                        i -> command.productElement(i) == org.apache.spark.sql.SaveMode.Overwrite))
        .isPresent();
  }
}
