package com.invaract.sparkadapter.internal;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.CharType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.sql.types.VarcharType;

/** Spark's types in the contract's terms. */
public final class SparkTypes {
  // By identity: the hash code of a struct type visits all of its fields.
  private static final IdentityHashMap<org.apache.spark.sql.types.DataType, DataType> PRIMITIVES =
      new IdentityHashMap<>();

  static {
    PRIMITIVES.put(DataTypes.BooleanType, Types.BOOLEAN);
    PRIMITIVES.put(DataTypes.ByteType, Types.BYTE);
    PRIMITIVES.put(DataTypes.ShortType, Types.SHORT);
    PRIMITIVES.put(DataTypes.IntegerType, Types.INTEGER);
    PRIMITIVES.put(DataTypes.LongType, Types.LONG);
    PRIMITIVES.put(DataTypes.FloatType, Types.FLOAT);
    PRIMITIVES.put(DataTypes.DoubleType, Types.DOUBLE);
    PRIMITIVES.put(DataTypes.StringType, Types.STRING);
    PRIMITIVES.put(DataTypes.DateType, Types.DATE);
    PRIMITIVES.put(DataTypes.TimestampType, Types.TIMESTAMP);
  }

  private SparkTypes() {}

  public static DataType of(org.apache.spark.sql.types.DataType type) {
    DataType primitive = PRIMITIVES.get(type);
    if (primitive != null) {
      return primitive;
    }
    if (type instanceof DecimalType decimal) {
      return new DataType.Decimal(decimal.precision(), decimal.scale());
    }
    if (type instanceof StringType || type instanceof CharType || type instanceof VarcharType) {
      return Types.STRING;
    }
    if (type instanceof ArrayType array) {
      return new DataType.ArrayOf(of(array.elementType()));
    }
    if (type instanceof MapType map) {
      return new DataType.MapOf(of(map.keyType()), of(map.valueType()));
    }
    if (type instanceof StructType struct) {
      return new DataType.StructOf(members(struct));
    }
    if (type instanceof UserDefinedType<?> userDefined) {
      return of(userDefined.sqlType());
    }
    return new DataType.Primitive(type.typeName());
  }

  public static List<Member> members(StructType struct) {
    StructField[] fields = struct.fields();
    List<Member> members = new ArrayList<>(fields.length);
    for (StructField field : fields) {
      members.add(new Member(field.name(), of(field.dataType()), field.nullable()));
    }
    return members;
  }

  public static List<Member> members(List<? extends Attribute> attributes) {
    List<Member> members = new ArrayList<>(attributes.size());
    for (Attribute attribute : attributes) {
      members.add(new Member(attribute.name(), of(attribute.dataType()), attribute.nullable()));
    }
    return members;
  }
}
