package com.invaract.sparkadapter.internal.table;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.plan.TextConversions;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Write.Partitioning;
import com.invaract.verification.spi.plan.TextConversion;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/**
 * How a dataset's files store strings.
 *
 * @param directoryKeys the columns that partition directories are named after
 * @param trimming what the writer takes off the values of all other columns
 */
public record TextStorage(List<String> directoryKeys, @Nullable TextConversion trimming) {
  public static final TextStorage AS_GIVEN = new TextStorage(List.of(), null);

  private static final Set<String> WITH_DIRECTORIES =
      Set.of("delta", "parquet", "orc", "avro", "json", "csv", "text", "hive");

  /** How Spark's own file writer stores strings. The options are fetched only for CSV. */
  public static TextStorage ofFiles(
      @Nullable String format, Supplier<Options> writer, List<String> keys) {
    if (!"csv".equals(format)) {
      return new TextStorage(keys, null);
    }
    Options options = writer.get();
    boolean leading = !options.is("ignoreLeadingWhiteSpace", "false");
    boolean trailing = !options.is("ignoreTrailingWhiteSpace", "false");
    if (leading) {
      return new TextStorage(
          keys, trailing ? TextConversion.TRIM_BOTH : TextConversion.TRIM_LEADING);
    }
    return new TextStorage(keys, trailing ? TextConversion.TRIM_TRAILING : null);
  }

  /** Of a DataSource V2 table. Iceberg and databases keep partition values as they are. */
  public static TextStorage ofTable(DatasetRef table, @Nullable List<Partitioning> keys) {
    if (keys == null || !WITH_DIRECTORIES.contains(String.valueOf(table.format()))) {
      return AS_GIVEN;
    }
    return ofFiles(
        table.format(),
        () -> Options.NONE,
        keys.stream()
            .filter(key -> key.equals(Partitioning.by(key.column())))
            .map(Partitioning::column)
            .toList());
  }

  public boolean convertsNothing() {
    return directoryKeys.isEmpty() && trimming == null;
  }

  /** The value as it is stored in this column; the same object if nothing happens to it. */
  public Expression stored(String column, Expression value) {
    if (!(value.dataType() instanceof StringType)) {
      return value;
    }
    if (directoryKeys.stream().anyMatch(column::equalsIgnoreCase)) {
      return TextConversions.of(value, TextConversion.EMPTY_TO_NULL);
    }
    return trimming == null ? value : TextConversions.of(value, trimming);
  }
}
