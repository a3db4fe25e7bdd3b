package com.invaract.contract.spi;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.ArrayOf;
import com.invaract.contract.DataType.Decimal;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.MapOf;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.DataType.Primitive;
import com.invaract.contract.DataType.StructOf;
import java.util.Map;
import java.util.Set;

/** The canonical primitive types, and when a declared type accepts an actual one. */
public final class Types {
  public static final DataType BOOLEAN = new Primitive("boolean");
  public static final DataType BYTE = new Primitive("byte");
  public static final DataType SHORT = new Primitive("short");
  public static final DataType INTEGER = new Primitive("integer");
  public static final DataType LONG = new Primitive("long");
  public static final DataType FLOAT = new Primitive("float");
  public static final DataType DOUBLE = new Primitive("double");
  public static final DataType STRING = new Primitive("string");
  public static final DataType BINARY = new Primitive("binary");
  public static final DataType DATE = new Primitive("date");
  public static final DataType TIMESTAMP = new Primitive("timestamp");
  public static final DataType TIMESTAMP_NTZ = new Primitive("timestamp_ntz");
  public static final DataType VARIANT = new Primitive("variant");
  public static final DataType TIME = new Primitive("time");
  public static final DataType JSON = new Primitive("json");
  public static final DataType GEOGRAPHY = new Primitive("geography");
  public static final DataType VOID = new Primitive("void");

  private static final Set<DataType> INTEGRAL = Set.of(BYTE, SHORT, INTEGER, LONG);

  private Types() {}

  public static boolean isIntegral(DataType type) {
    return INTEGRAL.contains(type);
  }

  /** Whether {@code type} may be a struct, or an array of structs. */
  public static boolean mayHaveProperties(DataType type) {
    return type instanceof ArrayOf array
        ? mayHaveProperties(array.element())
        : type instanceof StructOf
            || Set.of(Family.STRUCT, Family.ARRAY, Family.OBJECT, Family.ANY).contains(type);
  }

  /** Whether every value of {@code actual} is one of {@code declared}, ignoring nullability. */
  public static boolean accepts(DataType declared, DataType actual, CaseSensitivity names) {
    if (declared instanceof Family family) {
      return family == actual || contains(family, actual);
    }
    if (declared instanceof ArrayOf d && actual instanceof ArrayOf a) {
      return accepts(d.element(), a.element(), names);
    }
    if (declared instanceof MapOf d && actual instanceof MapOf a) {
      return accepts(d.key(), a.key(), names) && accepts(d.value(), a.value(), names);
    }
    if (declared instanceof StructOf d && actual instanceof StructOf a) {
      Map<String, Member> members = names.index(a.members(), Member::name);
      return d.members().size() == a.members().size()
          && d.members().stream()
              .allMatch(
                  member -> {
                    Member found = members.get(names.key(member.name()));
                    return found != null && accepts(member.type(), found.type(), names);
                  });
    }
    // A bare time has any precision, and a bare geography any reference system.
    boolean bare = declared.equals(TIME) || declared.equals(GEOGRAPHY);
    return declared.equals(actual) || (bare && actual.toString().startsWith(declared + "("));
  }

  private static boolean contains(Family family, DataType type) {
    return switch (family) {
      case DECIMAL -> type instanceof Decimal;
      case ARRAY -> type instanceof ArrayOf;
      case MAP -> type instanceof MapOf;
      case STRUCT -> type instanceof StructOf;
      case INTEGER -> isIntegral(type) || (type instanceof Decimal d && d.scale() == 0);
      case NUMBER ->
          accepts(Family.INTEGER, type, CaseSensitivity.EXACT)
              || accepts(Family.DECIMAL, type, CaseSensitivity.EXACT)
              || type.equals(FLOAT)
              || type.equals(DOUBLE);
      case TIMESTAMP -> type.equals(TIMESTAMP) || type.equals(TIMESTAMP_NTZ);
      case DATETIME -> type.equals(DATE) || accepts(Family.TIMESTAMP, type, CaseSensitivity.EXACT);
      case OBJECT ->
          accepts(Family.STRUCT, type, CaseSensitivity.EXACT)
              || accepts(Family.MAP, type, CaseSensitivity.EXACT)
              || type.equals(VARIANT);
      case ANY -> true;
    };
  }
}
