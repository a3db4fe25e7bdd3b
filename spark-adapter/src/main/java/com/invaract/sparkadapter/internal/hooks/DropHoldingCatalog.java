package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.shim.CallStackProbe;
import com.invaract.sparkadapter.internal.shim.CallStackProbe.Frame;
import com.invaract.sparkadapter.internal.shim.PlanShim;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.sparkadapter.internal.shim.SqlExecutions;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogWithListener;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * {@code saveAsTable} in overwrite mode drops the table, and only then plans the write. This skips
 * that drop, and makes it when the write has passed and starts to run. Nothing is remembered in
 * between, so after a rejection, an analysis error or a driver that dies, the table was never
 * touched and no drop is pending.
 */
final class DropHoldingCatalog extends ExternalCatalogWithListener {
  private final ExternalCatalog shared;
  private final SessionCatalog session;
  private final SparkContext context;

  private DropHoldingCatalog(SessionCatalog session, SparkContext context) {
    super(session.externalCatalog());
    this.shared = session.externalCatalog();
    this.session = session;
    this.context = context;
  }

  static void install(SessionCatalog catalog, SparkContext context) {
    synchronized (catalog) {
      if (!(catalog.externalCatalog() instanceof DropHoldingCatalog)) {
        SparkReflection.set(
            catalog,
            SessionCatalog.class,
            "externalCatalog",
            new DropHoldingCatalog(catalog, context));
      }
    }
  }

  @Override
  public ExternalCatalog unwrapped() {
    return shared instanceof ExternalCatalogWithListener wrapper ? wrapper.unwrapped() : shared;
  }

  @Override
  public void dropTable(String database, String table, boolean ignoreIfNotExists, boolean purge) {
    if (!CallStackProbe.tableDropper().isCalling("dropTable")) {
      shared.dropTable(database, table, ignoreIfNotExists, purge);
    }
  }

  /** The command that writes the new table begins by asking whether the old one is gone. */
  @Override
  public boolean tableExists(String database, String table) {
    StreamTable.askedFor(session, database, table);
    if (!PlanShim.defersDrops()
        && SqlExecutions.currentCommand(context)
            .filter(command -> overwritesTable(command, database, table))
            .isPresent()
        && (Frame.CREATE_AS_SELECT.isCalling("tableExists")
            || Frame.HIVE_CREATE_AS_SELECT.isCalling("tableExists")
            || Frame.HUDI_CREATE_AS_SELECT.isCalling("tableExists"))
        && shared.tableExists(database, table)) {
      shared.dropTable(database, table, true, false);
    }
    return shared.tableExists(database, table);
  }

  /** Only {@code saveAsTable} makes a V1 CTAS in overwrite mode. Hive's may not be linked. */
  private boolean overwritesTable(LogicalPlan command, String database, String table) {
    List<Object> arguments =
        IntStream.range(0, command.productArity()).mapToObj(command::productElement).toList();
    return arguments.contains(SaveMode.Overwrite)
        && arguments.stream()
            .filter(CatalogTable.class::isInstance)
            .map(target -> session.qualifyIdentifier(((CatalogTable) target).identifier()))
            .anyMatch(name -> name.database().contains(database) && name.table().equals(table));
  }
}
