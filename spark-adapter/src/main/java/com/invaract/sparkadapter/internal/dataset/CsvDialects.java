package com.invaract.sparkadapter.internal.dataset;

import com.invaract.contract.spi.CsvOption;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.execution.command.DDLUtils;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Adds the CSV options in force to a dataset. Only those that a contract may declare are kept,
 * because any other option may be a secret.
 */
public final class CsvDialects {
  private CsvDialects() {}

  /** For one of Spark's own sources. The options are fetched only when the format is CSV. */
  public static DatasetRef ofSource(DatasetRef dataset, Supplier<Options> source) {
    if (!"csv".equals(dataset.format())) {
      return dataset;
    }
    Options options = source.get();
    boolean legacy =
        SQLConf.get().getConfString("spark.sql.legacy.timeParserPolicy").equalsIgnoreCase("legacy");
    String timestamps = "yyyy-MM-dd'T'HH:mm:ss" + (legacy ? ".SSSXXX" : "[.SSS][XXX]");
    return dataset.withCsvOptions(
        Map.of(
            CsvOption.DELIMITER, options.get("sep").or(() -> options.get("delimiter")).orElse(","),
            CsvOption.HEADER, options.get("header").orElse("false"),
            CsvOption.ENCODING,
                options.get("encoding").or(() -> options.get("charset")).orElse("UTF-8"),
            CsvOption.QUOTE, options.get("quote").orElse("\""),
            CsvOption.ESCAPE, options.get("escape").orElse("\\"),
            CsvOption.NULL_VALUE, options.get("nullValue").orElse(""),
            CsvOption.DATE_FORMAT, options.get("dateFormat").orElse("yyyy-MM-dd"),
            CsvOption.TIMESTAMP_FORMAT, options.get("timestampFormat").orElse(timestamps)));
  }

  public static List<DatasetRef> ofSources(List<DatasetRef> datasets, Supplier<Options> source) {
    return datasets.isEmpty() || !"csv".equals(datasets.get(0).format())
        ? datasets
        : datasets.stream().map(dataset -> ofSource(dataset, source)).toList();
  }

  public static DatasetRef ofTable(DatasetRef dataset, CatalogTable table) {
    return DDLUtils.isDatasourceTable(table)
        ? ofSource(dataset, () -> Options.of(table.storage().properties()))
        : ofSerde(
            dataset,
            () -> Options.of(table.storage().properties()).and(Options.of(table.properties())));
  }

  /**
   * For Hive's delimited text and its OpenCSVSerde. Spark neither writes nor skips their headers.
   */
  public static DatasetRef ofSerde(DatasetRef dataset, Supplier<Options> serde) {
    boolean openCsv = "csv".equals(dataset.format());
    if (!openCsv && !"text".equals(dataset.format())) {
      return dataset;
    }
    Options options = serde.get();
    Map<CsvOption, String> dialect = new EnumMap<>(CsvOption.class);
    dialect.put(CsvOption.HEADER, "false");
    dialect.put(CsvOption.DATE_FORMAT, "yyyy-MM-dd");
    if (openCsv) {
      dialect.put(CsvOption.DELIMITER, options.get("separatorChar").orElse(","));
      dialect.put(CsvOption.QUOTE, options.get("quoteChar").orElse("\""));
      dialect.put(CsvOption.ESCAPE, options.get("escapeChar").orElse("\""));
      dialect.put(CsvOption.ENCODING, "UTF-8");
      dialect.put(CsvOption.NULL_VALUE, "");
    } else {
      dialect.put(
          CsvOption.DELIMITER,
          character(
              options
                  .get("field.delim")
                  .or(() -> options.get("serialization.format"))
                  .orElse("1")));
      dialect.put(CsvOption.QUOTE, "");
      dialect.put(CsvOption.ESCAPE, character(options.get("escape.delim").orElse("")));
      dialect.put(CsvOption.ENCODING, options.get("serialization.encoding").orElse("UTF-8"));
      dialect.put(CsvOption.NULL_VALUE, options.get("serialization.null.format").orElse("\\N"));
    }
    return dataset.withCsvOptions(dialect);
  }

  /** Hive takes a number as a character's code, and of other text only the first character. */
  private static String character(String text) {
    return text.matches("[0-9]{1,2}|1[01][0-9]|12[0-7]")
        ? Character.toString(Integer.parseInt(text))
        : text.substring(0, Math.min(1, text.length()));
  }
}
