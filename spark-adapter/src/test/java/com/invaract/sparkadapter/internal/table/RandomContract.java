package com.invaract.sparkadapter.internal.table;

import static com.invaract.sparkadapter.internal.table.RandomTable.pick;
import static java.util.stream.Collectors.joining;

import com.invaract.sparkadapter.internal.table.RandomTable.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * A random contract for a {@link RandomTable}, and a judge of stored rows that shares no code with
 * the product.
 */
record RandomContract(List<Declared> fields, boolean rejectsUndeclared, boolean provesValues) {
  /** A constrained number is not negative, and a constrained string has one to four characters. */
  record Declared(
      String name,
      String type,
      boolean required,
      boolean nullable,
      boolean constrained,
      List<Declared> members) {
    String yaml() {
      String constraint =
          type.equals("string") ? "{type: length, min: 1, max: 4}" : "{type: range, gte: 0}";
      return "{name: %s, type: '%s', required: %s, nullable: %s%s%s}"
          .formatted(
              name,
              type,
              required,
              nullable,
              constrained ? ", constraints: [" + constraint + "]" : "",
              members.isEmpty() ? "" : ", properties: " + list(members));
    }
  }

  /** A field is strict in each way with a chance of one in {@code leniency}. */
  static RandomContract of(RandomWrite write, int leniency, Random random) {
    List<Column> columns = new ArrayList<>(write.table().columns());
    if (write.values().containsKey(RandomWrite.ADDED)
        || write.api() == RandomWrite.Api.ADD_COLUMN) {
      columns.add(Column.plain(RandomWrite.ADDED, "string"));
    }
    List<Declared> fields = new ArrayList<>();
    for (Column column : columns) {
      if (column.name().equals("id") || random.nextInt(5 * leniency) > 0) {
        boolean retyped = column.name().equals("n") && random.nextInt(2 * leniency) == 0;
        fields.add(
            field(
                column.name(),
                retyped ? pick(random, "smallint", "int", "float") : column.type(),
                leniency,
                random));
      }
    }
    return new RandomContract(fields, random.nextBoolean(), random.nextInt(3) == 0);
  }

  private static Declared field(String name, String type, int leniency, Random random) {
    boolean isStruct = type.equals(RandomTable.STRUCT);
    return new Declared(
        name,
        isStruct ? "struct" : type,
        random.nextInt(leniency) == 0,
        random.nextInt(leniency) > 0,
        !isStruct && random.nextInt(leniency) == 0,
        isStruct
            ? List.of(
                field("a", "string", leniency, random), field("b", "string", leniency, random))
            : List.of());
  }

  /** The top-level key of a contract, with one output. */
  String yaml(String location) {
    return "outputs  - {name: t, location: '"
        + location
        + "', schema: {fields: "
        + list(fields)
        + "}}\n";
  }

  /** What these columns break. */
  List<String> faults(StructType schema) {
    List<String> faults = new ArrayList<>();
    compare(fields, schema, faults);
    return faults;
  }

  /** What a row's values break. */
  List<String> faults(Row row) {
    List<String> faults = new ArrayList<>();
    compare(fields, row, faults);
    return faults;
  }

  private void compare(List<Declared> declared, StructType schema, List<String> faults) {
    for (Declared field : declared) {
      if (schema.getFieldIndex(field.name()).isEmpty()) {
        if (field.required()) {
          faults.add(field.name() + " is missing");
        }
      } else if (schema.apply(field.name()).dataType() instanceof StructType struct) {
        compare(field.members(), struct, faults);
      } else if (!List.of(field.type(), "void")
          .contains(schema.apply(field.name()).dataType().simpleString())) {
        // A reader of files takes a partition column that is null throughout for void.
        faults.add(field.name() + " has another type");
      }
    }
    for (String name : schema.fieldNames()) {
      if (rejectsUndeclared && declared.stream().noneMatch(field -> field.name().equals(name))) {
        faults.add(name + " is not declared");
      }
    }
  }

  private static void compare(List<Declared> declared, Row row, List<String> faults) {
    for (Declared field : declared) {
      if (row.schema().getFieldIndex(field.name()).isEmpty()) {
        continue;
      }
      Object value = row.getAs(field.name());
      // Spark reads the null partition of a Hive table as its directory's name.
      if (value == null || value.equals("__HIVE_DEFAULT_PARTITION__")) {
        if (!field.nullable()) {
          faults.add(field.name() + " is null");
        }
      } else if (value instanceof Row struct) {
        compare(field.members(), struct, faults);
      } else if (field.constrained()
          && (value instanceof String text
              ? text.isEmpty() || text.length() > 4
              : ((Number) value).doubleValue() < 0)) {
        faults.add(field.name() + " is '" + value + "'");
      }
    }
  }

  private static String list(List<Declared> fields) {
    return fields.stream().map(Declared::yaml).collect(joining(", ", "[", "]"));
  }
}
