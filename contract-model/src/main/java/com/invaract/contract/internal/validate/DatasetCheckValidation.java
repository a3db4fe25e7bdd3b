package com.invaract.contract.internal.validate;

import com.invaract.contract.Contract;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.Tolerance;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Validates one dataset's {@code checks}. An expression's SQL is left to the engine. */
record DatasetCheckValidation(Contract contract, Dataset dataset, ProblemCollector faults) {
  private static final CaseSensitivity NAMES = CaseSensitivity.IGNORE_CASE;
  private static final int LONGEST_SQL = 20_000;

  void run(boolean isOutput) {
    Set<String> names = new HashSet<>();
    for (DatasetCheck check : dataset.checks()) {
      Position at = check.position();
      if (check instanceof DatasetCheck.Unique) {
        key(check.columns(), dataset, at, "columns");
      } else if (check instanceof DatasetCheck.RowCount count) {
        rowCount(count);
      } else if (check instanceof DatasetCheck.Expression expression) {
        expression(expression, names);
      } else if (check instanceof DatasetCheck.Freshness freshness) {
        freshness(freshness);
      } else if (check instanceof DatasetCheck.References references) {
        references(references);
      }
      if (!isOutput && !(check instanceof DatasetCheck.Unique) && !check.strictness().skippable()) {
        faults.warning(at, "on an input, only the check 'unique' has an effect");
      }
    }
  }

  private void rowCount(DatasetCheck.RowCount check) {
    Long least = check.gte();
    Long most = check.lte();
    if (least == null && most == null) {
      faults.error(check.position(), "check 'rowCount' needs 'gte', 'lte' or both");
    } else if (least != null && most != null && least > most) {
      faults.error(check.position().of("gte"), "no write can meet " + check);
    }
  }

  private void expression(DatasetCheck.Expression check, Set<String> names) {
    Position at = check.position();
    if (check.sql().isBlank()) {
      faults.error(at.of("sql"), "check 'expression' has no 'sql'");
    } else if (check.sql().length() > LONGEST_SQL) {
      faults.error(at.of("sql"), "'sql' is longer than " + LONGEST_SQL + " characters");
    }
    String name = check.name();
    if (name != null && name.isBlank()) {
      faults.error(at.of("name"), "the check's 'name' is empty");
    } else if (name != null && !names.add(name.strip())) {
      faults.error(at.of("name"), "duplicate check " + Quoted.of(name));
    }
  }

  private void freshness(DatasetCheck.Freshness check) {
    Position at = check.position();
    if (check.column().isBlank()) {
      faults.error(at.of("column"), "check 'freshness' has no 'column'");
      return;
    }
    field(check.column(), dataset, at.of("column"))
        .map(Field::type)
        .filter(type -> !mayBe(DataType.Family.DATETIME, type))
        .ifPresent(
            type ->
                faults.error(
                    at.of("column"),
                    "freshness needs a date or a timestamp, but %s is %s"
                        .formatted(Quoted.of(check.column()), type)));
    if (!check.strictness().tolerance().equals(Tolerance.NONE)) {
      faults.warning(at.of("tolerance"), "'tolerance' has no effect on freshness; widen 'within'");
    }
  }

  private void references(DatasetCheck.References check) {
    Position at = check.position();
    key(check.columns(), dataset, at, "columns");
    Map<String, Dataset> inputs = CaseSensitivity.EXACT.index(contract.inputs(), Dataset::name);
    Dataset input = inputs.get(check.input());
    if (check.input().isBlank()) {
      faults.error(at.of("input"), "check 'references' has no 'input'");
    } else if (input == null) {
      faults.error(
          at.of("input"),
          "check 'references' names an unknown input %s; %s"
              .formatted(
                  Quoted.of(check.input()), NearestWord.advice(check.input(), inputs.keySet())));
    } else if (check.inputColumns().size() != check.columns().size()) {
      faults.error(
          at.of("inputColumns"), "'inputColumns' must have one name for each of 'columns'");
    } else if (!check.columns().isEmpty()) {
      key(check.inputColumns(), input, at, "inputColumns");
    }
  }

  private void key(List<String> columns, Dataset owner, Position check, String key) {
    Position at = check.of(key);
    if (columns.isEmpty()) {
      faults.error(at, "the check has no '" + key + "'");
    }
    Set<String> seen = new HashSet<>();
    for (String column : columns) {
      if (!seen.add(column)) {
        faults.error(at, "'" + key + "' has " + Quoted.of(column) + " twice");
      }
      field(column, owner, at)
          .filter(field -> Types.accepts(DataType.Family.MAP, field.type(), NAMES))
          .ifPresent(
              map -> faults.error(at, Quoted.of(column) + " is a map, which can't be a key"));
    }
  }

  /** A dataset without a schema may have any column. */
  private Optional<Field> field(String name, Dataset owner, Position at) {
    Optional<Field> found =
        owner.fields().stream().filter(field -> NAMES.same(field.name(), name)).findFirst();
    if (found.isEmpty() && !owner.fields().isEmpty()) {
      List<String> known = owner.fields().stream().map(Field::name).toList();
      faults.error(
          at,
          "the check names %s, which is not a field of %s; %s"
              .formatted(
                  Quoted.of(name), Quoted.of(owner.name()), NearestWord.advice(name, known)));
    }
    return found;
  }

  private static boolean mayBe(DataType family, DataType type) {
    return type == DataType.Family.ANY || Types.accepts(family, type, NAMES);
  }
}
