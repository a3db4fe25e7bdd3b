package com.invaract.sparkadapter.internal.statement;

import com.invaract.verification.CatalogIdentity;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.QuotingUtils;

/** Runs the SQL with which Invaract undoes a change. It is not the job's, and is not checked. */
public final class UndoStatements {
  private static final ThreadLocal<Boolean> RUNNING = ThreadLocal.withInitial(() -> false);

  private UndoStatements() {}

  public static void run(String sql, SparkSession session) {
    RUNNING.set(true);
    try {
      session.sql(sql);
    } finally {
      RUNNING.remove();
    }
  }

  public static boolean areRunning() {
    return RUNNING.get();
  }

  /** From the catalog on. */
  public static String fullName(CatalogIdentity table) {
    return quoted(table.catalogName()) + "." + nameInCatalog(table);
  }

  public static String nameInCatalog(CatalogIdentity table) {
    return Stream.concat(table.namespace().stream(), Stream.of(table.table()))
        .map(UndoStatements::quoted)
        .collect(Collectors.joining("."));
  }

  public static String quoted(String part) {
    return QuotingUtils.quoteIfNeeded(part);
  }
}
