package com.invaract.sparkadapter.internal.connector.jdbc;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.ExistingTable.TypeRule;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.execution.datasources.SaveIntoDataSourceCommand;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcOptionsInWrite;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcUtils;
import org.apache.spark.sql.jdbc.JdbcDialects;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Asks a database for the columns that the table of a {@code save} will have. */
final class JdbcTables {
  private JdbcTables() {}

  /** Empty when the write creates the table from its own columns and types. */
  static Optional<ExistingTable> of(SaveIntoDataSourceCommand save, DatasetResolver datasets) {
    Options options = Options.of(save.options());
    boolean keepsTable =
        save.mode() == SaveMode.Append
            || (save.mode() == SaveMode.Overwrite && options.is("truncate", "true"));
    return (keepsTable ? existing(save, datasets) : Optional.<ExistingTable>empty())
        .or(
            () ->
                options
                    .get("createTableColumnTypes")
                    .map(
                        types ->
                            created(
                                save.query().schema(),
                                types,
                                ExistingTable.namesOf(datasets.conf()))));
  }

  private static Optional<ExistingTable> existing(
      SaveIntoDataSourceCommand save, DatasetResolver datasets) {
    JdbcOptionsInWrite options;
    try {
      options = new JdbcOptionsInWrite(save.options());
    } catch (Exception invalid) {
      // An option is wrong or the driver is absent. The write fails on the same line, with Spark's
      // message.
      return Optional.empty();
    }
    boolean isDropped =
        save.mode() == SaveMode.Overwrite
            && !Boolean.FALSE.equals(
                Scala.orNull(JdbcUtils.isCascadingTruncateTable(options.url())));
    if (isDropped) {
      return Optional.empty();
    }
    try (Connection connection =
        JdbcDialects.get(options.url()).createConnectionFactory(options).apply(-1)) {
      if (!JdbcUtils.tableExists(connection, options)) {
        return Optional.empty();
      }
      StructType schema =
          Scala.optional(JdbcUtils.getSchemaOption(connection, options))
              .orElseThrow(
                  () -> new IllegalStateException("the database doesn't tell the table's columns"));
      Map<String, StructField> given =
          ExistingTable.namesOf(datasets.conf())
              .index(List.of(save.query().schema().fields()), StructField::name);
      boolean omits =
          Stream.of(schema.fieldNames())
              .anyMatch(
                  name -> !given.containsKey(ExistingTable.namesOf(datasets.conf()).key(name)));
      JdbcDefaults defaults =
          omits
              ? JdbcDefaults.read(connection, options, datasets.session())
              : new JdbcDefaults(Map.of(), datasets.session());
      // No write adds a column to a database's table, so its old rows don't matter.
      return Optional.of(
          new ExistingTable(
              JdbcTypes.asWritten(
                  schema, given, ExistingTable.namesOf(datasets.conf()), connection, options),
              ExistingTable.namesOf(datasets.conf()),
              TypeRule.CONVERTS,
              defaults,
              () -> false));
    } catch (SQLException e) {
      // A driver's message may quote the URL, and the password with it.
      throw new IllegalStateException(
          "can't ask the database for the table's columns: %s, SQLSTATE %s, error code %s"
              .formatted(e.getClass().getName(), e.getSQLState(), e.getErrorCode()));
    }
  }

  /** The columns that the option doesn't list are created as the query has them. */
  private static ExistingTable created(StructType query, String types, CaseSensitivity names) {
    Map<String, StructField> listed =
        names.index(
            List.of(
                CharVarcharUtils.replaceCharVarcharWithStringInSchema(StructType.fromDDL(types))
                    .fields()),
            StructField::name);
    StructField[] columns =
        Stream.of(query.fields())
            .map(column -> listed.getOrDefault(names.key(column.name()), column))
            .toArray(StructField[]::new);
    return new ExistingTable(
        new StructType(columns),
        names,
        TypeRule.CONVERTS,
        (column, row) -> Optional.empty(),
        () -> false);
  }
}
