package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.verification.spi.facts.Write.Placement;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.ArrayTransform;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;

/** Finds the members of a struct that an insert puts, by position, into other members of it. */
final class MemberPlacements {
  private MemberPlacements() {}

  /**
   * Adds the misplaced members of one column.
   *
   * @param conversion what Spark or Delta added to bring a value of type {@code given} to the
   *     column's
   */
  static void collect(Expression conversion, DataType given, String path, List<Placement> found) {
    if (given instanceof AtomicType) {
      return;
    }
    if (conversion instanceof Cast cast) {
      inCast(cast.child().dataType(), cast.dataType(), path, found);
    } else if (conversion instanceof ArrayTransform each) {
      collect(each.function(), ((ArrayType) each.argument().dataType()).elementType(), path, found);
    } else if (conversion instanceof CreateNamedStruct built
        && given instanceof StructType struct) {
      StructType target = built.dataType();
      List<Expression> values = Scala.list(built.valExprs());
      for (int i = 0; i < values.size(); i++) {
        Expression value = values.get(i);
        String into = target.fields()[i].name();
        memberRead(value, struct)
            .map(read -> struct.fields()[read.ordinal()])
            .ifPresent(
                from -> {
                  add(from.name(), into, target, path, found);
                  collect(value, from.dataType(), path + "." + into, found);
                });
      }
    } else {
      Scala.list(conversion.children()).forEach(child -> collect(child, given, path, found));
    }
  }

  /** A cast pairs members by position. */
  private static void inCast(DataType from, DataType to, String path, List<Placement> found) {
    if (from instanceof StructType given && to instanceof StructType target) {
      for (int i = 0; i < Math.min(given.size(), target.size()); i++) {
        String into = target.fields()[i].name();
        add(given.fields()[i].name(), into, target, path, found);
        inCast(
            given.fields()[i].dataType(), target.fields()[i].dataType(), path + "." + into, found);
      }
    } else if (from instanceof ArrayType given && to instanceof ArrayType target) {
      inCast(given.elementType(), target.elementType(), path, found);
    } else if (from instanceof MapType given && to instanceof MapType target) {
      inCast(given.keyType(), target.keyType(), path, found);
      inCast(given.valueType(), target.valueType(), path, found);
    }
  }

  /** Finds the member that a value reads. Its type tells this struct from one nested in it. */
  private static Optional<GetStructField> memberRead(Expression value, StructType struct) {
    if (value instanceof GetStructField read
        && DataType.equalsIgnoreNullability(read.child().dataType(), struct)) {
      return Optional.of(read);
    }
    return Scala.list(value.children()).stream()
        .flatMap(child -> memberRead(child, struct).stream())
        .findFirst();
  }

  private static void add(
      String from, String into, StructType target, String path, List<Placement> found) {
    boolean exact = SQLConf.get().caseSensitiveAnalysis();
    if (!from.equals(into)
        && Stream.of(target.fieldNames())
            .anyMatch(name -> exact ? name.equals(from) : name.equalsIgnoreCase(from))) {
      found.add(new Placement(path + "." + from, path + "." + into, true));
    }
  }
}
