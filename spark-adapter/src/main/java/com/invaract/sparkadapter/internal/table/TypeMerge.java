package com.invaract.sparkadapter.internal.table;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The types that a table has after a write: its own, with the fields that the write adds. */
final class TypeMerge {
  private TypeMerge() {}

  static StructType of(StructType stored, StructType given, ExistingTable table) {
    Map<String, StructField> unmatched =
        table.names().index(List.of(given.fields()), StructField::name);
    List<StructField> fields = new ArrayList<>();
    for (StructField field : stored.fields()) {
      StructField written = unmatched.remove(table.names().key(field.name()));
      fields.add(
          written == null
              ? field
              : new StructField(
                  field.name(),
                  of(field.dataType(), written.dataType(), table),
                  field.nullable(),
                  field.metadata()));
    }
    for (StructField added : unmatched.values()) {
      fields.add(DataTypes.createStructField(added.name(), added.dataType().asNullable(), true));
    }
    return new StructType(fields.toArray(StructField[]::new));
  }

  private static DataType of(DataType stored, DataType given, ExistingTable table) {
    if (stored instanceof StructType struct && given instanceof StructType written) {
      return of(struct, written, table);
    }
    if (stored instanceof ArrayType array && given instanceof ArrayType written) {
      return new ArrayType(
          of(array.elementType(), written.elementType(), table), array.containsNull());
    }
    if (stored instanceof MapType map && given instanceof MapType written) {
      return new MapType(
          of(map.keyType(), written.keyType(), table),
          of(map.valueType(), written.valueType(), table),
          map.valueContainsNull());
    }
    return given.equals(DataTypes.NullType) || table.types().keeps(stored, given) ? stored : given;
  }
}
