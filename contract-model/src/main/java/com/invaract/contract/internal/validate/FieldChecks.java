package com.invaract.contract.internal.validate;

import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.NearestWord;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.TypeNames;
import com.invaract.contract.spi.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks the fields of one dataset or struct. */
final class FieldChecks {
  private FieldChecks() {}

  static void check(List<Field> fields, String owner, ProblemCollector faults) {
    Map<String, Field> exact = CaseSensitivity.EXACT.index(fields, Field::name);
    Map<String, Field> folded = CaseSensitivity.IGNORE_CASE.index(fields, Field::name);
    Set<String> seen = new HashSet<>();
    Set<Integer> partitionPositions = new HashSet<>();
    for (Field field : fields) {
      Position at = field.position();
      String label = "field " + Quoted.of(field.name());
      String first =
          folded.getOrDefault(CaseSensitivity.IGNORE_CASE.key(field.name()), field).name();
      if (field.name().isEmpty()) {
        faults.error(at.of("name"), "a field of " + owner + " has no 'name'");
      } else if (!seen.add(field.name())) {
        faults.error(at.of("name"), "duplicate " + label + " in " + owner);
      } else if (!first.equals(field.name())) {
        faults.warning(
            at.of("name"), label + " differs from " + Quoted.of(first) + " only in case");
      }
      visible(field.name(), at.of("name"), faults);
      field.sensitivityTags().forEach(tag -> visible(tag, at.of("sensitivityTags"), faults));
      type(field, label, faults);
      partition(field, label, partitionPositions, faults);
      ConstraintChecks checks = new ConstraintChecks(field, label, faults);
      field.constraints().forEach(constraint -> checks.check(constraint, exact.keySet(), folded));
      check(field.properties(), label, faults);
    }
  }

  private static void visible(String name, Position at, ProblemCollector faults) {
    if (!name.equals(name.strip()) || name.chars().anyMatch(c -> Quoted.isInvisible((char) c))) {
      faults.warning(
          at,
          Quoted.of(name)
              + " has a blank or invisible character, so it matches only a column whose name has it too");
    }
  }

  private static void type(Field field, String label, ProblemCollector faults) {
    Optional<String> unknown = TypeNames.unknownIn(field.type()).findFirst();
    if (unknown.isPresent()) {
      String advice =
          NearestWord.to(unknown.get(), TypeNames.known())
              .map(nearest -> "; did you mean '" + nearest + "'?")
              .orElse("");
      faults.warning(
          field.position().of("type"),
          label + " has the unknown type " + Quoted.of(unknown.get()) + advice);
    }
    if (!field.properties().isEmpty() && !Types.mayHaveProperties(field.type())) {
      faults.error(
          field.position().of("properties"),
          label + " has 'properties', but is not a struct or an array of structs");
    }
  }

  private static void partition(
      Field field, String label, Set<Integer> taken, ProblemCollector faults) {
    Integer position = field.partitionKeyPosition();
    if (position == null) {
      return;
    }
    Position at = field.position().of("partitionKeyPosition");
    if (!field.partitioned()) {
      faults.warning(at, "'partitionKeyPosition' has no effect without 'partitioned: true'");
    } else if (position < 0) {
      faults.error(at, label + " has a negative 'partitionKeyPosition'");
    } else if (!taken.add(position)) {
      faults.error(at, label + " has the same 'partitionKeyPosition' as an earlier field");
    }
  }
}
