package com.invaract.beam.internal.io;

import static java.util.Objects.requireNonNull;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.Explanation;
import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks a database for the columns of the table that a pipeline inserts into. */
final class JdbcColumns {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private JdbcColumns() {}

  /** Empty if the database can't be reached from here, as it may be only from the workers. */
  static Optional<List<Member>> of(Reflected dataSourceProvider, String table) {
    SerializableFunction<?, ?> provider = dataSourceProvider.as(SerializableFunction.class);
    try (Connection connection =
            ((DataSource) requireNonNull(provider.apply(null))).getConnection();
        Statement query = connection.createStatement();
        ResultSet none = query.executeQuery("SELECT * FROM " + table + " WHERE 1 = 0")) {
      ResultSetMetaData shape = none.getMetaData();
      boolean foldsUp = connection.getMetaData().storesUpperCaseIdentifiers();
      List<Member> columns = new ArrayList<>();
      for (int i = 1; i <= shape.getColumnCount(); i++) {
        String name = shape.getColumnLabel(i);
        boolean isFolded = foldsUp && name.equals(name.toUpperCase(Locale.ROOT));
        columns.add(
            new Member(
                isFolded ? name.toLowerCase(Locale.ROOT) : name,
                type(shape, i),
                shape.isNullable(i) != ResultSetMetaData.columnNoNulls));
      }
      return Optional.of(columns);
    } catch (SQLException e) {
      // The message may hold the URL.
      LOG.warn(
          "Invaract can't read the columns of {}: SQL state {}",
          Explanation.oneLine(table),
          e.getSQLState());
      return Optional.empty();
    }
  }

  private static DataType type(ResultSetMetaData shape, int column) throws SQLException {
    int code = shape.getColumnType(column);
    JDBCType type =
        Stream.of(JDBCType.values())
            .filter(known -> known.getVendorTypeNumber() == code)
            .findFirst()
            .orElse(JDBCType.OTHER);
    return switch (type) {
      case BIT, BOOLEAN -> Types.BOOLEAN;
      case TINYINT, SMALLINT, INTEGER -> Types.INTEGER;
      case BIGINT -> Types.LONG;
      case REAL -> Types.FLOAT;
      case FLOAT, DOUBLE -> Types.DOUBLE;
      case NUMERIC, DECIMAL ->
          shape.getPrecision(column) == 0
              ? Family.DECIMAL
              : new DataType.Decimal(shape.getPrecision(column), shape.getScale(column));
      case CHAR, VARCHAR, LONGVARCHAR, NCHAR, NVARCHAR, LONGNVARCHAR, CLOB, NCLOB -> Types.STRING;
      case BINARY, VARBINARY, LONGVARBINARY, BLOB -> Types.BINARY;
      case DATE -> Types.DATE;
      case TIME -> Types.TIME;
      case TIMESTAMP, TIMESTAMP_WITH_TIMEZONE -> Types.TIMESTAMP;
      case ARRAY -> Family.ARRAY;
      default -> new DataType.Primitive(shape.getColumnTypeName(column).toLowerCase(Locale.ROOT));
    };
  }
}
