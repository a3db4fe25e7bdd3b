package com.invaract.sparkadapter.internal.dataset;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.shim.SparkReflection;
import com.invaract.verification.spi.dataset.Formats;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.catalog.CatalogStorageFormat;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.DataSourceRegister;

/** The short name of a format, however a job spells it. */
public final class SourceFormats {
  private static final List<Map.Entry<String, String>> SERDES =
      List.of(
          Map.entry("parquet", "parquet"),
          Map.entry("orc", "orc"),
          Map.entry("avro", "avro"),
          Map.entry("csvserde", "csv"),
          Map.entry("jsonserde", "json"),
          Map.entry("sequencefile", "sequencefile"),
          Map.entry("rcfile", "rcfile"),
          Map.entry("iceberg", "iceberg"),
          Map.entry("textinputformat", "text"),
          Map.entry("lazysimpleserde", "text"));

  private SourceFormats() {}

  /** The format of a {@code FileFormat} or a data source provider. */
  public static String of(Object source) {
    return Formats.canonical(
        source instanceof DataSourceRegister registered
            ? registered.shortName()
            : source.getClass().getName());
  }

  /** The format that a short name, a class name or a package name stands for. */
  public static String named(String provider, SQLConf conf) {
    if (provider.indexOf('.') < 0) {
      return Formats.canonical(provider);
    }
    return of(SparkReflection.instantiate(DataSource.lookupDataSource(provider, conf)));
  }

  public static String ofTable(CatalogTable table, SQLConf conf) {
    String provider = Scala.optional(table.provider()).orElse("hive");
    return provider.equalsIgnoreCase("hive") ? ofSerde(table.storage()) : named(provider, conf);
  }

  /** The format of a Hive table's storage, or {@code hive} for an unknown serde. */
  public static String ofSerde(CatalogStorageFormat storage) {
    String classes = (storage.serde() + " " + storage.inputFormat()).toLowerCase(Locale.ROOT);
    return SERDES.stream()
        .filter(serde -> classes.contains(serde.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse("hive");
  }
}
