package com.invaract.contract.spi;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.Field;
import com.invaract.contract.spi.url.JdbcLocation;
import com.invaract.contract.spi.url.JdbcUrl;
import com.invaract.contract.spi.url.SafeUrls;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The parts of a declaration that can be written in several ways, each in one form. */
public final class NormalForms {
  /** The endings that make a name a file's, and not a table's. */
  public static final Pattern FILE_ENDING =
      Pattern.compile(
          "(?i)(\\.(csv|tsv|txt|jsonl?|ndjson|xml|parquet|orc|avro|delta|gz|bz2|zst|lz4|snappy)){1,3}$");

  private NormalForms() {}

  /** Equal for plain respellings of one location. Variables and references are left as typed. */
  public static String location(String location) {
    if (location.indexOf('/') < 0) {
      return location.contains("${") || FILE_ENDING.matcher(location).find()
          ? location
          : location.toLowerCase(Locale.ROOT).replaceFirst("^spark_catalog\\.(?=.+\\.)", "");
    }
    if (JdbcUrl.isJdbc(location) && !location.contains("${")) {
      return JdbcLocation.parse(location).name().toString();
    }
    return (location.contains("${") ? location : SafeUrls.location(location))
        .replaceFirst("(?i)^file:(//)?(?=/)", "")
        .replaceFirst("(?i)^s3[an]?:", "s3:")
        .replaceFirst("(?i)^(abfs|wasb):", "$1s:")
        .replaceFirst("(?i)^dbfs:/+", "/dbfs/")
        .replaceFirst("(?i)^(hdfs://[^/]*):8020(?=/)", "$1")
        .replaceFirst("(?<=[^/])/+$", "");
  }

  /** For a message: without a URL's user, password or secret properties. */
  public static String shown(String location) {
    return SafeUrls.inText(SafeUrls.location(location));
  }

  /** The names of the partition columns, in their order. */
  public static List<String> partitioning(List<Field> fields) {
    return fields.stream()
        .filter(Field::partitioned)
        .sorted(
            Comparator.comparing(
                field -> requireNonNullElse(field.partitionKeyPosition(), Integer.MAX_VALUE)))
        .map(Field::name)
        .toList();
  }
}
