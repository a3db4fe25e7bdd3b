package com.invaract.sparkadapter.internal.connector.jdbc;

import com.invaract.contract.spi.url.JdbcUrl;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.statement.Connector;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.V1Writes;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCOptions;
import org.apache.spark.sql.execution.datasources.jdbc.JDBCRelation;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcRelationProvider;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTable;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.jspecify.annotations.Nullable;

/** JDBC by URL and by catalog. It passes on the database's address, and no credential. */
public final class JdbcConnector implements Connector {
  private static final String FORMAT = "jdbc";
  private static final Pattern TABLE_NAME =
      Pattern.compile("(?:[\\p{L}\\p{N}_$#@.-]|\"[^\"]*\"|`[^`]*`|\\[[^]]*])++");

  @Override
  public Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    return command instanceof SaveIntoDataSourceCommand save
            && save.dataSource() instanceof JdbcRelationProvider
        ? Optional.of(
            V1Writes.toSource(save, datasets)
                .withRows(rows -> rows.into(() -> JdbcTables.of(save, datasets))))
        : Optional.empty();
  }

  @Override
  public List<Address> addresses(String format, Options options) {
    return format.equals(FORMAT) && options.get("url").isPresent()
        ? addresses(options, options.get("dbtable").orElse(""))
        : List.of();
  }

  @Override
  public List<DatasetRef> relation(LogicalRelation relation, DatasetResolver datasets) {
    return relation.relation() instanceof JDBCRelation jdbc
        ? List.of(new DatasetRef(addresses(jdbc.jdbcOptions()), FORMAT, null))
        : List.of();
  }

  @Override
  public List<DatasetRef> table(TableHandle handle, DatasetResolver datasets) {
    CatalogPlugin catalog = handle.catalog();
    if (handle.table() instanceof JDBCTable table && catalog != null) {
      return List.of(
          inCatalog(catalog, table.ident(), Options.of(table.jdbcOptions().parameters())));
    }
    return List.of();
  }

  @Override
  public Optional<DatasetRef> newTable(
      CatalogPlugin catalog, Identifier name, TableSpecBase spec, DatasetResolver datasets) {
    return catalog instanceof JDBCTableCatalog
        ? Optional.of(inCatalog(catalog, name, datasets.catalogSettings(catalog)))
        : Optional.empty();
  }

  private static DatasetRef inCatalog(CatalogPlugin catalog, Identifier name, Options options) {
    String table =
        String.join(
            ".", Stream.concat(Arrays.stream(name.namespace()), Stream.of(name.name())).toList());
    Address.Jdbc address = address(options, table);
    return DatasetResolver.registered(
        List.of(address), FORMAT, DatasetResolver.identity(FORMAT, catalog, address.url(), name));
  }

  private static List<Address> addresses(JDBCOptions options) {
    return addresses(Options.of(options.parameters()), options.tableOrQuery());
  }

  /** Text that is no table name is a query. It is dropped, because it may hold values. */
  private static List<Address> addresses(Options options, String tableOrQuery) {
    String text = tableOrQuery.strip();
    return List.of(address(options, TABLE_NAME.matcher(text).matches() ? text : null));
  }

  /** Spark gives the driver every option, so one of them may select the database or schema. */
  private static Address.Jdbc address(Options options, @Nullable String table) {
    JdbcUrl url = JdbcUrl.parse(options.get("url").orElse(""), options.asMap());
    return new Address.Jdbc(url.toString(), table, url.usersSchema());
  }
}
