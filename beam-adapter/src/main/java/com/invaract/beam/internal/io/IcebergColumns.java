package com.invaract.beam.internal.io;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.DecimalType;
import org.apache.iceberg.types.Types.StructType;
import org.apache.iceberg.types.Types.TimestampType;

/** The columns and partition keys of an Iceberg table, as Spark reads them. */
final class IcebergColumns {
  private IcebergColumns() {}

  static List<Member> of(org.apache.iceberg.Schema schema) {
    return members(schema.asStruct());
  }

  static List<Partitioning> partitioning(Table table) {
    List<Partitioning> keys = new ArrayList<>();
    for (PartitionField field : table.spec().fields()) {
      String column = table.schema().findColumnName(field.sourceId());
      if (field.transform().isIdentity()) {
        keys.add(Partitioning.by(column));
      } else if (!field.transform().isVoid()) {
        keys.add(new Partitioning(column, field.transform() + "(" + column + ")"));
      }
    }
    return keys;
  }

  private static List<Member> members(StructType struct) {
    return struct.fields().stream()
        .map(field -> new Member(field.name(), type(field.type()), field.isOptional()))
        .toList();
  }

  private static DataType type(Type type) {
    if (type instanceof DecimalType decimal) {
      return new DataType.Decimal(decimal.precision(), decimal.scale());
    }
    if (type instanceof TimestampType timestamp) {
      return timestamp.shouldAdjustToUTC() ? Types.TIMESTAMP : Types.TIMESTAMP_NTZ;
    }
    return switch (type.typeId()) {
      case STRUCT -> new DataType.StructOf(members(type.asStructType()));
      case LIST -> new DataType.ArrayOf(type(type.asListType().elementType()));
      case MAP ->
          new DataType.MapOf(type(type.asMapType().keyType()), type(type.asMapType().valueType()));
      case INTEGER -> Types.INTEGER;
      case UUID -> Types.STRING;
      case FIXED -> Types.BINARY;
      // The rest have the same name in a contract: long, string, date and so on.
      default -> new DataType.Primitive(type.toString());
    };
  }
}
