package com.invaract.beam.internal.schema;

import static java.util.Objects.requireNonNull;

import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** The columns of a Beam schema. */
public final class RowColumns {
  private static final String STANDARD = "beam:logical_type:";

  private RowColumns() {}

  /** Null if the collection has no schema. */
  public static @Nullable List<Member> of(PCollection<?> rows) {
    return rows.hasSchema() ? of(rows.getSchema()) : null;
  }

  public static List<Member> of(Schema schema) {
    return schema.getFields().stream()
        .map(
            field ->
                new Member(field.getName(), type(field.getType()), isNullable(field.getType())))
        .toList();
  }

  /** By name, because later versions of Beam return a primitive here. */
  private static boolean isNullable(FieldType type) {
    return Reflected.of(type).call("getNullable").as(Boolean.class);
  }

  private static DataType type(FieldType type) {
    return switch (type.getTypeName()) {
      case BOOLEAN -> Types.BOOLEAN;
      case BYTE -> Types.BYTE;
      case INT16 -> Types.SHORT;
      case INT32 -> Types.INTEGER;
      case INT64 -> Types.LONG;
      case FLOAT -> Types.FLOAT;
      case DOUBLE -> Types.DOUBLE;
      case DECIMAL -> Family.DECIMAL;
      case STRING -> Types.STRING;
      case BYTES -> Types.BINARY;
      case DATETIME -> Types.TIMESTAMP;
      case ARRAY, ITERABLE ->
          new DataType.ArrayOf(type(requireNonNull(type.getCollectionElementType())));
      case MAP ->
          new DataType.MapOf(
              type(requireNonNull(type.getMapKeyType())),
              type(requireNonNull(type.getMapValueType())));
      case ROW -> new DataType.StructOf(of(requireNonNull(type.getRowSchema())));
      case LOGICAL_TYPE -> logical(requireNonNull(type.getLogicalType()));
    };
  }

  private static DataType logical(Schema.LogicalType<?, ?> type) {
    return switch (type.getIdentifier()) {
      case STANDARD + "date:v1" -> Types.DATE;
      case STANDARD + "time:v1" -> Types.TIME;
      case STANDARD + "datetime:v1" -> Types.TIMESTAMP_NTZ;
      case STANDARD + "micros_instant:v1",
          STANDARD + "nanos_instant:v1",
          STANDARD + "timestamp:v1" ->
          Types.TIMESTAMP;
      case STANDARD + "fixed_decimal:v1" -> decimal(requireNonNull(type.<Row>getArgument()));
      // JdbcIO's types, which are all instants underneath.
      case "DATE" -> Types.DATE;
      case "TIME" -> Types.TIME;
      case "Enum" -> Types.STRING;
      default -> type(type.getBaseType());
    };
  }

  private static DataType decimal(Row argument) {
    int precision = requireNonNull(argument.getInt32("precision"));
    return precision < 0
        ? Family.DECIMAL
        : new DataType.Decimal(precision, requireNonNull(argument.getInt32("scale")));
  }
}
