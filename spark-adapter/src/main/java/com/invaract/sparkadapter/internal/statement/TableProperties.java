package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.catalog.CatalogTableType;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells which properties of a table in the session's catalog decide the rows that a reader finds.
 */
final class TableProperties {
  /** Hive hands a serde the table's properties along with its own. */
  private static final Pattern FOR_SERDE =
      Pattern.compile(
          "(?i)skip\\.(header|footer)\\.line\\.count|serialization\\..+|\\w+\\.delim|columns(\\..+)?"
              + "|(separator|quote|escape)Char|input\\.regex.*|avro\\.schema\\..+|timestamp\\.formats"
              + "|textinputformat\\..+|ignore\\.malformed\\.json|parquet\\.column\\.index\\.access"
              + "|orc\\.force\\.positional\\.evolution|storage_handler|metadata_location");

  /**
   * Spark keeps in these the database, settings and columns that a view's text is resolved with.
   */
  private static final Pattern FOR_VIEW = Pattern.compile("view\\..+");

  /** Any other serde property is an option that a reader may be given. */
  private static final Pattern FOR_WRITER =
      Pattern.compile("(?i)(.+\\.)?(compression|compress|codec)(\\..+)?|maxRecordsPerFile");

  private TableProperties() {}

  static Map<String, @Nullable String> unset(scala.collection.Iterable<String> keys) {
    Map<String, @Nullable String> values = new HashMap<>();
    Scala.list(keys).forEach(key -> values.put(key, null));
    return values;
  }

  /** Needs no lookup of the table. */
  static boolean mayChangeRows(String key) {
    return FOR_SERDE.matcher(key).matches() || decidesAView(key);
  }

  static boolean decidesAView(String key) {
    return FOR_VIEW.matcher(key).matches();
  }

  /** A null value unsets its property. */
  static boolean changeRows(CatalogTable table, Map<String, ? extends @Nullable String> values) {
    boolean isView = table.tableType().equals(CatalogTableType.VIEW());
    Pattern deciding = isView ? FOR_VIEW : FOR_SERDE;
    Map<String, String> before = Scala.map(table.properties());
    return (isView || DDLUtils.isHiveTable(table))
        && values.keySet().stream()
            .filter(deciding.asMatchPredicate())
            .anyMatch(key -> !Objects.equals(values.get(key), before.get(key)));
  }

  static boolean serdeChangesRows(Map<String, String> before, Map<String, String> values) {
    return values.keySet().stream()
        .filter(FOR_WRITER.asMatchPredicate().negate())
        .anyMatch(key -> !Objects.equals(values.get(key), before.get(key)));
  }
}
