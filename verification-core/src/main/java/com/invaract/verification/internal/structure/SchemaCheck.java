package com.invaract.verification.internal.structure;

import com.invaract.contract.DataType;
import com.invaract.contract.DataType.ArrayOf;
import com.invaract.contract.DataType.Family;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.DataType.StructOf;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.Types;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.facts.TableFills;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * Compares columns with declared fields: presence, type, and for an input the nullability that its
 * source reports. An output's nullability is proved from the plan instead.
 *
 * @param location the location to show in findings
 */
record SchemaCheck(
    DatasetSide side,
    Dataset dataset,
    String location,
    CaseSensitivity names,
    boolean rejectUndeclared,
    Findings findings) {

  void run(List<Member> columns) {
    run(columns, TableFills.NONE);
  }

  /** A required field that the write omits counts as missing, even if the table has the column. */
  void run(List<Member> columns, TableFills fills) {
    List<String> mayOmit = dataset.option(DatasetOption.MAY_OMIT);
    for (TableFills.OmittedField omitted : fills.omitted()) {
      if (!omitted.byColumnList()) {
        ifRequired(dataset.fields(), omitted.path(), "", this::missing);
      } else if (mayOmit != null
          && mayOmit.stream().noneMatch(field -> holds(field, omitted.path()))) {
        ifRequired(dataset.fields(), omitted.path(), "", this::leftToNull);
      }
    }
    if (!dataset.fields().isEmpty()) {
      compare(dataset.fields(), columns, "", dataset.position().of("schema"));
    }
  }

  private void compare(List<Field> fields, List<Member> columns, String prefix, Position list) {
    if (inSameOrder(fields, columns)) {
      for (int i = 0; i < fields.size(); i++) {
        compare(fields.get(i), columns.get(i), prefix);
      }
      return;
    }
    Map<String, Member> unmatched = names.index(columns, Member::name);
    for (Field field : fields) {
      Member column = unmatched.remove(names.key(field.name()));
      if (column != null) {
        compare(field, column, prefix);
      } else if (field.required()) {
        missing(field, prefix);
      }
    }
    if (rejectUndeclared) {
      unmatched.values().forEach(column -> undeclared(column, prefix, list));
    }
  }

  /** The usual case, which needs no index. */
  private static boolean inSameOrder(List<Field> fields, List<Member> columns) {
    if (fields.size() != columns.size()) {
      return false;
    }
    for (int i = 0; i < fields.size(); i++) {
      if (!fields.get(i).name().equals(columns.get(i).name())) {
        return false;
      }
    }
    return true;
  }

  private void compare(Field field, Member column, String prefix) {
    if (side == DatasetSide.INPUT && !field.nullable() && column.nullable()) {
      nullable(field, prefix);
    }
    if (column.type() == Family.ANY) {
      return;
    }
    if (!Types.accepts(field.type(), column.type(), names)) {
      wrongType(field, column, prefix);
    } else if (!field.properties().isEmpty()) {
      DataType element = column.type();
      while (element instanceof ArrayOf array) {
        element = array.element();
      }
      if (element instanceof StructOf struct) {
        compare(
            field.properties(),
            struct.members(),
            prefix + field.name() + ".",
            field.position().of("properties"));
      } else if (element != Family.ANY && field.type() != Family.OBJECT) {
        wrongType(field, column, prefix);
      }
    }
  }

  private boolean holds(String field, String path) {
    return names.key(path + ".").startsWith(names.key(field + "."));
  }

  private void ifRequired(
      List<Field> fields, String path, String prefix, BiConsumer<Field, String> report) {
    for (Field field : fields) {
      if (field.required() && names.same(prefix + field.name(), path)) {
        report.accept(field, prefix);
      }
      ifRequired(field.properties(), path, prefix + field.name() + ".", report);
    }
  }

  private void leftToNull(Field field, String prefix) {
    String path = prefix + field.name();
    add(
        Violation.of(
                ViolationType.MISSING_OUTPUT_FIELD,
                "the insert leaves the required field '%s' of %s to null, and mayOmit doesn't list it"
                    .formatted(path, side.name(dataset)),
                "Give '" + path + "' a value in the insert, or add it to the output's mayOmit.")
            .withValues(field.type().toString(), null),
        path,
        dataset.position().of("mayOmit"));
  }

  private void missing(Field field, String prefix) {
    String path = prefix + field.name();
    String fix =
        side == DatasetSide.OUTPUT
            ? "Write a column '" + path + "' of type " + field.type()
            : "Have the source supply '" + path + "' again";
    add(
        Violation.of(
                side.pick(ViolationType.MISSING_INPUT_FIELD, ViolationType.MISSING_OUTPUT_FIELD),
                side.name(dataset) + " lacks the required field '" + path + "'",
                fix + ", or declare the field with required: false.")
            .withValues(field.type().toString(), null),
        path,
        field.position());
  }

  private void undeclared(Member column, String prefix, Position list) {
    String path = prefix + column.name();
    String fix = side.pick("Add it", "Drop it before the write, or add it");
    add(
        Violation.of(
                side.pick(
                    ViolationType.UNDECLARED_INPUT_COLUMN, ViolationType.UNDECLARED_OUTPUT_COLUMN),
                "%s has a column '%s' (%s) that is not declared"
                    .formatted(side.name(dataset), path, column.type()),
                fix + " to the fields of '" + dataset.name() + "'.")
            .withValues(null, column.type().toString()),
        path,
        list);
  }

  private void wrongType(Field field, Member column, String prefix) {
    String path = prefix + field.name();
    String expected =
        field.type() + (Types.accepts(field.type(), column.type(), names) ? " of structs" : "");
    String fix =
        side == DatasetSide.OUTPUT
            ? "Cast it to " + expected + " before the write"
            : "Read it as " + expected + " or have the source restore that type";
    add(
        Violation.of(
                side.pick(
                    ViolationType.INPUT_FIELD_TYPE_MISMATCH,
                    ViolationType.OUTPUT_FIELD_TYPE_MISMATCH),
                "field '%s' of %s is %s, but is declared as %s"
                    .formatted(path, side.name(dataset), column.type(), expected),
                fix
                    + "; if the change is meant, change the field's type and the contract's major version.")
            .withValues(expected, column.type().toString()),
        path,
        field.position().of("type"));
  }

  private void nullable(Field field, String prefix) {
    String path = prefix + field.name();
    add(
        Violation.of(
                ViolationType.INPUT_FIELD_NULLABILITY_MISMATCH,
                "field '%s' of %s is declared never null, but its source allows nulls"
                    .formatted(path, side.name(dataset)),
                "Declare it with nullable: true, or make the source's column NOT NULL. Spark reports every column of a file as nullable, and required: true alone implies nullable: false.")
            .withValues("not null", "nullable"),
        path,
        field.position().of("nullable"));
  }

  private void add(Violation violation, String path, Position position) {
    findings.add(violation.withLocation(location).withColumn(path).withPosition(position));
  }
}
