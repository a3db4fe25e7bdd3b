package com.invaract.sparkadapter.internal.table;

import com.invaract.contract.spi.CaseSensitivity;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The table that a write by name goes into, where the table and not Spark lines up the columns.
 *
 * @param schema its columns before the write
 * @param names how it matches them with those of the write
 * @param hasRows asked only when the answer matters
 */
public record ExistingTable(
    StructType schema,
    CaseSensitivity names,
    TypeRule types,
    ColumnFiller filler,
    BooleanSupplier hasRows) {
  /** For a table that compares names as the session does. */
  public static CaseSensitivity namesOf(SQLConf conf) {
    return conf.caseSensitiveAnalysis() ? CaseSensitivity.EXACT : CaseSensitivity.IGNORE_CASE;
  }

  /** Decides between a column's type and another one that is written to it. */
  public interface TypeRule {
    /**
     * Widens a number on its way. Any other value changes the column's type, or fails the write.
     */
    TypeRule WIDENS = (column, given) -> isWidening(given, column);

    TypeRule CONVERTS = (column, given) -> true;

    boolean keeps(DataType column, DataType given);

    static boolean isWidening(DataType from, DataType to) {
      return from instanceof NumericType && to instanceof NumericType && Cast.canUpCast(from, to);
    }
  }

  /** Gives the value of a column that the write leaves out. */
  public interface ColumnFiller {
    /** An expression over {@code row}, which has the table's columns. Empty for null. */
    Optional<Expression> valueOf(StructField column, List<Attribute> row);
  }
}
