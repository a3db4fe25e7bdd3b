package com.invaract.sparkadapter.internal.connector.jdbc;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.sparkadapter.internal.Scala;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcOptionsInWrite;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcUtils;
import org.apache.spark.sql.jdbc.JdbcDialect;
import org.apache.spark.sql.jdbc.JdbcDialects;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Spark reads some columns as another type than it created them for: REAL as double, SMALLINT as
 * int. A job that created its table must still pass when it next appends to it.
 */
final class JdbcTypes {
  private JdbcTypes() {}

  /** The columns that Spark reads, with the job's type where it would create just that column. */
  static StructType asWritten(
      StructType read,
      Map<String, StructField> given,
      CaseSensitivity names,
      Connection connection,
      JdbcOptionsInWrite options)
      throws SQLException {
    StructField[] columns = read.fields().clone();
    Map<Integer, DataType> differing = new HashMap<>();
    for (int i = 0; i < columns.length; i++) {
      StructField written = given.get(names.key(columns[i].name()));
      if (written != null && !written.dataType().sameType(columns[i].dataType())) {
        differing.put(i, written.dataType());
      }
    }
    if (differing.isEmpty()) {
      return read;
    }
    JdbcDialect dialect = JdbcDialects.get(options.url());
    try (PreparedStatement noRows =
        connection.prepareStatement(
            options.prepareQuery() + dialect.getSchemaQuery(options.table()))) {
      noRows.setQueryTimeout(options.queryTimeout());
      try (ResultSet empty = noRows.executeQuery()) {
        for (Map.Entry<Integer, DataType> written : differing.entrySet()) {
          int i = written.getKey();
          if (isCreatedFor(written.getValue(), dialect, empty.getMetaData(), i + 1)) {
            columns[i] =
                new StructField(
                    columns[i].name(),
                    written.getValue(),
                    columns[i].nullable(),
                    columns[i].metadata());
          }
        }
      }
    }
    return new StructType(columns);
  }

  private static boolean isCreatedFor(
      DataType type, JdbcDialect dialect, ResultSetMetaData table, int column) throws SQLException {
    String created =
        Scala.optional(dialect.getJDBCType(type))
            .or(() -> Scala.optional(JdbcUtils.getCommonJDBCType(type)))
            .map(jdbc -> jdbc.databaseTypeDefinition())
            .orElse("");
    String name = table.getColumnTypeName(column);
    return created.equalsIgnoreCase(name)
        || (table.getScale(column) == 0
            && created.equalsIgnoreCase(name + "(" + table.getPrecision(column) + ")"));
  }
}
