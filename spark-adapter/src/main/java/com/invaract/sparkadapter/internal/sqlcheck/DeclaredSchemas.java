package com.invaract.sparkadapter.internal.sqlcheck;

import static java.util.Objects.requireNonNullElse;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Problem;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.NormalForms;
import com.invaract.verification.spi.dataset.Formats;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The columns of the empty table that a declaration stands for. */
final class DeclaredSchemas {
  /** Spark puts the partition columns of such a table last. */
  private static final Set<String> KEYS_LAST =
      Set.of("parquet", "orc", "avro", "csv", "json", "text", "hive");

  private DeclaredSchemas() {}

  /**
   * Makes an output's columns nullable, so that Spark adds no null checks to the job's plan.
   *
   * @param input the same dataset as an input, whose promises count; null when it is none
   */
  static StructType of(Dataset declared, @Nullable Dataset input) {
    List<Field> fields = new ArrayList<>(declared.fields());
    if (KEYS_LAST.contains(Formats.canonical(requireNonNullElse(declared.format(), "")))) {
      List<String> keys = NormalForms.partitioning(fields);
      fields.sort(Comparator.comparing(field -> keys.indexOf(field.name())));
    }
    return struct(fields, input == null ? List.of() : input.fields());
  }

  private static StructType struct(List<Field> fields, List<Field> promises) {
    Map<String, Field> promised = CaseSensitivity.IGNORE_CASE.index(promises, Field::name);
    List<StructField> columns = new ArrayList<>();
    for (Field field : fields) {
      Field promise = promised.get(CaseSensitivity.IGNORE_CASE.key(field.name()));
      StructType members =
          field.properties().isEmpty()
              ? null
              : struct(field.properties(), promise == null ? List.of() : promise.properties());
      columns.add(
          new StructField(
              field.name(),
              type(field.type(), members, field),
              promise == null || promise.nullable(),
              Metadata.empty()));
    }
    return new StructType(columns.toArray(StructField[]::new));
  }

  private static org.apache.spark.sql.types.DataType type(
      DataType type, @Nullable StructType members, Field field) {
    if (type instanceof DataType.ArrayOf array) {
      return DataTypes.createArrayType(type(array.element(), members, field));
    }
    if (type instanceof DataType.MapOf map) {
      return DataTypes.createMapType(type(map.key(), null, field), type(map.value(), null, field));
    }
    if (type instanceof DataType.StructOf struct) {
      Map<String, StructField> described =
          CaseSensitivity.IGNORE_CASE.index(
              members == null ? List.of() : List.of(members.fields()), StructField::name);
      return new StructType(
          struct.members().stream()
              .map(
                  m ->
                      described.getOrDefault(
                          CaseSensitivity.IGNORE_CASE.key(m.name()),
                          new StructField(
                              m.name(), type(m.type(), null, field), true, Metadata.empty())))
              .toArray(StructField[]::new));
    }
    if (type instanceof Family family) {
      return switch (family) {
        case DECIMAL -> DataTypes.createDecimalType(38, 18);
        case INTEGER -> DataTypes.LongType;
        case NUMBER -> DataTypes.DoubleType;
        case TIMESTAMP, DATETIME -> DataTypes.TimestampType;
        case ARRAY -> DataTypes.createArrayType(requireNonNullElse(members, DataTypes.StringType));
        case MAP -> DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType);
        case STRUCT, OBJECT -> requireNonNullElse(members, new StructType());
        case ANY -> requireNonNullElse(members, DataTypes.StringType);
      };
    }
    try {
      return CatalystSqlParser$.MODULE$.parseDataType(type.toString());
    } catch (Exception unknown) {
      throw new InvalidFileException(
          List.of(
              Problem.error(
                  field.position().of("type"),
                  "field '%s' has the type '%s', which this version of Spark doesn't have"
                      .formatted(field.name(), type))));
    }
  }
}
