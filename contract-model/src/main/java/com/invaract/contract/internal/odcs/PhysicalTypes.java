package com.invaract.contract.internal.odcs;

import com.invaract.contract.DataType;
import com.invaract.contract.internal.yaml.YamlSection;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.TypeNames;
import com.invaract.contract.spi.TypeParser;
import com.invaract.contract.spi.Types;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Reads {@code physicalType}, which names a type of the server. A name is used only where it means
 * what it means in Spark: BigQuery's {@code INTEGER} has 64 bits, and so has PostgreSQL's {@code
 * FLOAT}.
 *
 * @param serverTypes the type of each server that the data may be on
 */
record PhysicalTypes(Set<String> serverTypes) {
  private static final String EVERYWHERE =
      "string|varchar|char|character|decimal|numeric|dec|boolean";
  private static final String USUALLY = EVERYWHERE + "|date|double|bigint";

  /** Empty when the property has none, or one that may mean something else in Spark. */
  Optional<DataType> of(YamlSection property) {
    String text = property.text("physicalType", "");
    String name = text.strip().toLowerCase(Locale.ROOT).replaceFirst("(?s)\\s*[(<].*", "");
    if (text.isBlank()
        || !serverTypes.stream().allMatch(server -> name.matches(sharedNames(server)))) {
      return Optional.empty();
    }
    try {
      return Optional.of(TypeParser.parse(text)).filter(PhysicalTypes::isInSpark);
    } catch (IllegalArgumentException anotherDatabasesSyntax) {
      return Optional.empty();
    }
  }

  private static String sharedNames(String serverType) {
    return switch (serverType) {
      // Files and messages have no type names of their own, and these catalogs use Spark's.
      case "local",
          "s3",
          "azure",
          "sftp",
          "custom",
          "kafka",
          "databricks",
          "hive",
          "glue",
          "impala",
          "athena" ->
          ".*";
      case "postgres",
          "postgresql",
          "redshift",
          "sqlserver",
          "synapse",
          "trino",
          "presto",
          "db2",
          "duckdb" ->
          USUALLY + "|smallint|int|integer|real";
      case "mysql" -> USUALLY + "|int|integer";
      case "iceberg" -> USUALLY + "|int|long|float|binary";
      case "bigquery" -> USUALLY + "|timestamp";
      case "snowflake" -> EVERYWHERE + "|date|double";
      case "oracle" -> EVERYWHERE;
      default -> USUALLY;
    };
  }

  private static boolean isInSpark(DataType type) {
    return TypeNames.unknownIn(type).findAny().isEmpty()
        && Stream.of(Types.TIME, Types.JSON, Types.GEOGRAPHY)
            .noneMatch(absent -> Types.accepts(absent, type, CaseSensitivity.EXACT));
  }
}
