package com.invaract.verification.internal.structure;

import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.Field;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.internal.Findings;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.spi.facts.Write;
import java.util.Map;

/** Compares a write with the output that it lands on. */
public final class OutputCheck {
  private OutputCheck() {}

  public static void run(
      Dataset output,
      Write write,
      CaseSensitivity names,
      boolean rejectUndeclaredFields,
      Findings findings) {
    String location = write.target().location();
    saveMode(output, write, findings);
    OverwriteScopeCheck.run(output, write, names, findings);
    if (write.operation() == Operation.REMOVE) {
      return;
    }
    new FormatCheck(DatasetSide.OUTPUT, output, write.target(), location, findings).run();
    CatalogCheck.run(DatasetSide.OUTPUT, output, write.target(), location, findings);
    UnstatedCheck.run(output, write, findings);
    if (write.target().statesColumns()) {
      new SchemaCheck(DatasetSide.OUTPUT, output, location, names, rejectUndeclaredFields, findings)
          .run(write.schema(), write.fills());
    }
    columnOrder(output, write, names, findings);
    PartitioningCheck.run(output, write, names, findings);
  }

  private static void saveMode(Dataset output, Write write, Findings findings) {
    boolean removes = write.operation() == Operation.REMOVE;
    SaveMode declared = output.saveMode();
    SaveMode actual = removes ? SaveMode.OVERWRITE : write.saveMode();
    if (declared == null || actual == null || declared == actual) {
      return;
    }
    String found =
        removes
            ? write.command() + " removes rows of output '" + output.name() + "'"
            : "output '" + output.name() + "' is written with save mode " + actual;
    String fix =
        removes ? "Take the statement out of the job" : "Write it with save mode " + declared;
    findings.add(
        Violation.of(
                ViolationType.OUTPUT_SAVE_MODE_MISMATCH,
                found + ", but its declared saveMode is " + declared,
                fix + ", or declare saveMode: " + actual + ".")
            .withLocation(write.target().location())
            .withValues(declared.toString(), actual.toString())
            .withPosition(output.position().of("saveMode")));
  }

  private static void columnOrder(
      Dataset output, Write write, CaseSensitivity names, Findings findings) {
    if (write.byPosition().isEmpty() || output.fields().isEmpty()) {
      return;
    }
    Map<String, DataType.Member> columns = names.index(write.schema(), DataType.Member::name);
    for (Write.Placement placed : write.byPosition()) {
      if (!names.same(placed.from(), placed.into())
          && (placed.isMember() || columns.containsKey(names.key(placed.from())))) {
        Field field = names.index(output.fields(), Field::name).get(names.key(placed.into()));
        findings.add(
            Violation.of(
                    ViolationType.OUTPUT_COLUMN_ORDER_MISMATCH,
                    "the insert goes by position, and puts the query's column '%s' into the column '%s' of output '%s'"
                        .formatted(placed.from(), placed.into(), output.name()),
                    placed.isMember()
                        ? "Build the struct with its members in the table's order."
                        : "Select the columns in the table's order, or insert by name. If this is intended, write %s AS %s."
                            .formatted(placed.from(), placed.into()))
                .withLocation(write.target().location())
                .withColumn(placed.into())
                .withValues(placed.into(), placed.from())
                .withPosition(field == null ? output.position() : field.position()));
      }
    }
  }
}
