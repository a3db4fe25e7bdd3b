package com.invaract.sparkadapter.testing;

import com.invaract.sparkadapter.internal.shim.SparkVersionCheck;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.InMemoryBaseTable;
import org.apache.spark.sql.connector.catalog.InMemoryRowLevelOperationTableCatalog;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.junit.platform.commons.support.ReflectionSupport;

/** The catalog {@code mem}: Spark's own in-memory one, with the same tables in every session. */
public final class MemoryCatalog extends DelegatingCatalogExtension {
  static final InMemoryRowLevelOperationTableCatalog SHARED =
      new InMemoryRowLevelOperationTableCatalog();

  static {
    SHARED.initialize("mem", CaseInsensitiveStringMap.empty());
  }

  public MemoryCatalog() {
    setDelegateCatalog(SHARED);
  }

  /** Since Spark 4.1, only the overload that takes a {@code TableInfo} gives row-level tables. */
  @Override
  @SuppressWarnings("deprecation")
  public Table createTable(
      Identifier name, Column[] columns, Transform[] keys, Map<String, String> properties)
      throws TableAlreadyExistsException, NoSuchNamespaceException {
    if (!SparkVersionCheck.isAtLeast("4.1")) {
      return super.createTable(name, columns, keys, properties);
    }
    Object builder =
        ReflectionSupport.newInstance(
            ReflectionSupport.tryToLoadClass(
                    "org.apache.spark.sql.connector.catalog.TableInfo$Builder")
                .getOrThrow(IllegalStateException::new));
    call(builder, "withColumns", (Object) columns);
    call(builder, "withPartitions", (Object) keys);
    call(builder, "withProperties", properties);
    return (Table) call(SHARED, "createTable", name, call(builder, "build"));
  }

  /** Since Spark 4.2 it would hand out copies, and take writes only in its own transactions. */
  @Override
  public Table loadTable(Identifier name) throws NoSuchTableException {
    Table live = SHARED.tables().get(name);
    return live == null ? super.loadTable(name) : live;
  }

  private static Object call(Object owner, String name, Object... arguments) {
    Method method =
        Stream.of(owner.getClass().getMethods())
            .filter(
                each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
            .findFirst()
            .orElseThrow();
    return ReflectionSupport.invokeMethod(method, owner, arguments);
  }

  /** Each table of a namespace, with its columns and rows. */
  static List<String> contents(String namespace) {
    return SHARED.tables().entrySet().stream()
        .filter(table -> Arrays.asList(table.getKey().namespace()).contains(namespace))
        .map(
            table ->
                table.getKey()
                    + Arrays.toString(table.getValue().columns())
                    + ((InMemoryBaseTable) table.getValue()).rows())
        .toList();
  }
}
