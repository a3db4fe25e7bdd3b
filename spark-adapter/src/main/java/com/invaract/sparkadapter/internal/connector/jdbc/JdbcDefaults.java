package com.invaract.sparkadapter.internal.connector.jdbc;

import com.invaract.sparkadapter.internal.table.ColumnExpressions;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.sparkadapter.internal.table.TableValue;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.datasources.jdbc.JdbcOptionsInWrite;
import org.apache.spark.sql.jdbc.JdbcDialects;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * What a database puts into the columns that an insert leaves out, from its driver's metadata. Its
 * SQL is not Spark's, so only a plain constant has a known value.
 */
record JdbcDefaults(Map<String, Definition> columns, SparkSession session)
    implements ExistingTable.ColumnFiller {
  /** A number or a quoted string, in the brackets and with the cast that some databases add. */
  private static final Pattern CONSTANT =
      Pattern.compile("\\(*+N?(-?\\d++(?:\\.\\d++)?|'[^'\\\\]*+')\\)*+(?:::[a-z ]++)?");

  private static final Pattern NEVER_NULL =
      Pattern.compile(
          "(?i)\\(*+(?:true|false|current_date|current_timestamp|localtimestamp|now|getdate|sysdate)[()\\d\\s]*+");

  record Definition(@Nullable String defaultSql, boolean isIdentity, boolean isGenerated) {}

  static JdbcDefaults read(Connection connection, JdbcOptionsInWrite options, SparkSession session)
      throws SQLException {
    Map<String, Definition> columns = new HashMap<>();
    try (PreparedStatement query =
        connection.prepareStatement(
            options.prepareQuery()
                + JdbcDialects.get(options.url()).getSchemaQuery(options.table()))) {
      query.setQueryTimeout(options.queryTimeout());
      try (ResultSet empty = query.executeQuery()) {
        ResultSetMetaData origin = empty.getMetaData();
        String table = known(origin.getTableName(1));
        if (table == null) {
          return new JdbcDefaults(Map.of(), session);
        }
        try (ResultSet rows =
            connection
                .getMetaData()
                .getColumns(
                    known(origin.getCatalogName(1)), known(origin.getSchemaName(1)), table, "%")) {
          while (rows.next()) {
            // The name is a pattern, in which an underscore matches any character.
            if (table.equals(rows.getString("TABLE_NAME"))
                && columns.put(rows.getString("COLUMN_NAME"), definition(rows)) != null) {
              // Several schemas have such a table, and the driver doesn't tell which one is meant.
              return new JdbcDefaults(Map.of(), session);
            }
          }
        }
      }
    }
    return new JdbcDefaults(columns, session);
  }

  @Override
  public Optional<Expression> valueOf(StructField column, List<Attribute> row) {
    Definition definition = columns.get(column.name());
    if (definition == null || definition.isGenerated()) {
      return Optional.of(new TableValue(row, column.dataType(), column.nullable()));
    }
    String sql = definition.defaultSql();
    if (definition.isIdentity() || (sql != null && NEVER_NULL.matcher(sql).matches())) {
      return Optional.of(new TableValue(List.of(), column.dataType(), false));
    }
    if (sql == null || sql.equalsIgnoreCase("null")) {
      return Optional.empty();
    }
    Matcher constant = CONSTANT.matcher(sql);
    if (!constant.matches()) {
      return Optional.of(new TableValue(List.of(), column.dataType(), column.nullable()));
    }
    return ColumnExpressions.resolve(constant.group(1), column, row, session);
  }

  /**
   * Columns 23 and 24 tell an identity and a generated column. Drivers name them differently, and
   * old ones lack them.
   */
  private static Definition definition(ResultSet row) throws SQLException {
    int count = row.getMetaData().getColumnCount();
    return new Definition(
        known(row.getString("COLUMN_DEF")),
        count >= 23 && "YES".equals(row.getString(23)),
        count >= 24 && "YES".equals(row.getString(24)));
  }

  private static @Nullable String known(@Nullable String text) {
    return text == null || text.isEmpty() ? null : text;
  }
}
