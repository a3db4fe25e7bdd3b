package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.TableFills;
import com.invaract.verification.spi.facts.Write;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of an output that follow from all of the statements on it. */
record OutputKeys(List<SeenWrite> statements, DraftLocations places) {
  /** Adds {@code overwriteScope} and {@code mayOmit}, where the statements keep to them. */
  Dataset limiting(Dataset output) {
    List<String> fields = output.fields().stream().map(Field::name).toList();
    return output.toBuilder()
        .option(DatasetOption.OVERWRITE_SCOPE, overwriteScope(fields))
        .option(DatasetOption.MAY_OMIT, mayOmit(output.fields()))
        .build();
  }

  /**
   * A MERGE, UPDATE or DELETE passes under any save mode. Where there is nothing else, {@code
   * append} keeps an overwrite from taking their place.
   */
  @Nullable SaveMode saveMode() {
    Set<@Nullable SaveMode> modes = new HashSet<>();
    writes()
        .filter(write -> write.operation() == Operation.WRITE || write.saveMode() != null)
        .forEach(write -> modes.add(write.saveMode()));
    if (modes.isEmpty() && writes().anyMatch(write -> write.operation().changesRowsInPlace())) {
      return SaveMode.APPEND;
    }
    return modes.size() == 1 ? modes.iterator().next() : null;
  }

  /** A drop doesn't count as writing an output, so such a one would always be missing. */
  boolean areOnlyRemovals() {
    return writes().allMatch(write -> write.operation() == Operation.REMOVE);
  }

  private @Nullable List<String> overwriteScope(List<String> fields) {
    List<String> scope = new ArrayList<>(fields);
    boolean overwrites = false;
    for (SeenWrite seen : statements) {
      Write write = seen.write();
      if (write.saveMode() == SaveMode.OVERWRITE || write.operation() == Operation.REMOVE) {
        overwrites = true;
        List<Member> directories = places.ofOutput(write.target()).directories();
        List<String> bounds = write.underDirectories(directories, seen.names()).bounds().columns();
        scope.removeIf(field -> bounds.stream().noneMatch(key -> seen.names().same(key, field)));
      }
    }
    return overwrites && !scope.isEmpty() ? scope : null;
  }

  /** A run that only creates a table shows nothing of what the next one will leave out. */
  private @Nullable List<String> mayOmit(List<Field> fields) {
    Set<String> omitted = new HashSet<>();
    boolean isShown = false;
    for (SeenWrite seen : statements) {
      Write write = seen.write();
      write.fills().omitted().stream()
          .filter(TableFills.OmittedField::byColumnList)
          .forEach(field -> omitted.add(CaseSensitivity.IGNORE_CASE.key(field.path())));
      boolean inserts =
          write.saveMode() == SaveMode.APPEND
              || (write.saveMode() == SaveMode.OVERWRITE && seen.intoExisting());
      isShown |=
          write.operation() == Operation.MERGE || (inserts && write.target().catalog() != null);
    }
    return fields.isEmpty() || (!isShown && omitted.isEmpty())
        ? null
        : fields.stream()
            .filter(Field::required)
            .map(Field::name)
            .filter(name -> omitted.contains(CaseSensitivity.IGNORE_CASE.key(name)))
            .toList();
  }

  private Stream<Write> writes() {
    return statements.stream().map(SeenWrite::write);
  }
}
