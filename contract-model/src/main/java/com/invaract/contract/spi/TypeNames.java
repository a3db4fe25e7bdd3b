package com.invaract.contract.spi;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.ArrayOf;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.MapOf;
import com.invaract.contract.DataType.Primitive;
import com.invaract.contract.DataType.StructOf;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The names of types, in every spelling that a contract may use. */
public final class TypeNames {
  private static final Map<String, DataType> NAMED = named();
  private static final Pattern INTERVAL =
      Pattern.compile(
          "interval( (year|month|day|hour|minute|second)( to (month|hour|minute|second))?)?");

  private TypeNames() {}

  /** The type with this lower-case name; a name that is not known stands for itself. */
  static DataType type(String name) {
    return NAMED.getOrDefault(name, new Primitive(name));
  }

  public static Set<String> known() {
    return NAMED.keySet();
  }

  /** The names anywhere in {@code type} that are no known type. */
  public static Stream<String> unknownIn(DataType type) {
    if (type instanceof ArrayOf array) {
      return unknownIn(array.element());
    }
    if (type instanceof MapOf map) {
      return Stream.concat(unknownIn(map.key()), unknownIn(map.value()));
    }
    if (type instanceof StructOf struct) {
      return struct.members().stream().flatMap(member -> unknownIn(member.type()));
    }
    return type instanceof Primitive p
            && !NAMED.containsKey(p.name())
            && !INTERVAL.matcher(p.name()).matches()
            && !p.name().matches("(time|geography)\\([0-9]+\\)")
        ? Stream.of(p.name())
        : Stream.empty();
  }

  private static Map<String, DataType> named() {
    Map<String, DataType> named = new LinkedHashMap<>();
    add(named, Types.STRING, "varchar", "char", "character");
    add(named, Types.INTEGER, "int");
    add(named, Types.LONG, "bigint");
    add(named, Types.SHORT, "smallint");
    add(named, Types.BYTE, "tinyint");
    add(named, Types.FLOAT, "real");
    add(named, Types.TIMESTAMP, "timestamp_ltz");
    add(named, Family.DECIMAL, "dec", "numeric");
    Stream.of(Types.DOUBLE, Types.BOOLEAN, Types.BINARY, Types.DATE, Types.TIMESTAMP_NTZ)
        .forEach(type -> add(named, type));
    Stream.of(Types.VARIANT, Types.VOID, Types.TIME, Types.JSON, Types.GEOGRAPHY)
        .forEach(type -> add(named, type));
    Stream.of(Family.values()).forEach(type -> add(named, type));
    return Collections.unmodifiableMap(named);
  }

  private static void add(Map<String, DataType> named, DataType type, String... aliases) {
    named.put(type.toString(), type);
    for (String alias : aliases) {
      named.put(alias, type);
    }
  }
}
