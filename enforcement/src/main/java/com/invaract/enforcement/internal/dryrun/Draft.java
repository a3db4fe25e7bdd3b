package com.invaract.enforcement.internal.dryrun;

import com.invaract.contract.Contract;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.SaveMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The contract that one write suggests.
 *
 * @param doubts what its reviewer must look at; any makes the draft a degraded one
 * @param storage where each table that it names is stored
 */
record Draft(Contract contract, List<String> doubts, Map<String, String> storage) {
  static final String ID = "inferred_contract";
  static final String VERSION = "0.1.0";

  Dataset output() {
    return contract.outputs().get(0);
  }

  /** This draft with these columns of its output allowed to be null. */
  Draft allowingNulls(Set<String> columns) {
    Dataset output = output();
    List<Field> fields = new ArrayList<>();
    for (Field f : output.fields()) {
      boolean nullable = f.nullable() || columns.contains(f.name());
      fields.add(field(f.name(), f.type(), true, nullable, f.partitioned()));
    }
    List<Dataset> outputs = List.of(with(output, output.saveMode(), fields));
    return new Draft(contract.withDatasets(contract.inputs(), outputs), doubts, storage);
  }

  static Dataset with(Dataset d, @Nullable SaveMode saveMode, List<Field> fields) {
    return new Dataset(
        d.name(),
        d.location(),
        null,
        null,
        d.format(),
        saveMode,
        d.partitionOverwriteMode(),
        null,
        d.derivedFrom(),
        fields,
        Position.NONE);
  }

  static Field field(
      String name, DataType type, boolean required, boolean nullable, boolean partitioned) {
    return new Field(
        name,
        type,
        required,
        nullable,
        null,
        List.of(),
        partitioned,
        null,
        List.of(),
        List.of(),
        Position.NONE);
  }
}
