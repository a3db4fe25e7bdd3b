package com.invaract.beam.internal.graph;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.TableFills.OmittedField;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a write states about the dataset that it stores. A part that it doesn't state is null.
 *
 * @param storesRowsAsGiven whether each column gets the input's field of the same name, unchanged
 * @param omitted the columns of an existing table that the write leaves to null
 * @param isOnePartition whether the write names the one partition of the table that it changes
 * @param replacesEveryFile whether a write of files replaces all that its directory holds. It may
 *     list the directory, so it is asked only for an output that declares how it is saved
 */
public record Destination(
    DatasetRef dataset,
    @Nullable List<Member> columns,
    boolean storesRowsAsGiven,
    List<OmittedField> omitted,
    @Nullable SaveMode saveMode,
    @Nullable List<Partitioning> partitioning,
    boolean isOnePartition,
    BooleanSupplier replacesEveryFile) {
  /** Files in one directory. They have no save mode. */
  public static Destination files(DatasetRef directory, @Nullable List<Member> columns) {
    return of(directory, columns, null, List.of());
  }

  /** A topic, which is only ever appended to. */
  public static Destination topic(DatasetRef topic, @Nullable List<Member> columns) {
    return of(topic, columns, SaveMode.APPEND, List.of());
  }

  public static Destination of(
      DatasetRef dataset,
      @Nullable List<Member> columns,
      @Nullable SaveMode saveMode,
      @Nullable List<Partitioning> partitioning) {
    return new Destination(
        dataset, columns, false, List.of(), saveMode, partitioning, false, () -> false);
  }

  /** An append of rows to a table that exists, each field to the column of its name. */
  public static Destination intoTable(
      DatasetRef table,
      List<Member> columns,
      List<Member> fields,
      @Nullable List<Partitioning> partitioning) {
    Map<String, Member> given = CaseSensitivity.EXACT.index(fields, Member::name);
    List<Member> stored = new ArrayList<>();
    List<OmittedField> omitted = new ArrayList<>();
    for (Member column : columns) {
      Member field = given.get(column.name());
      stored.add(
          new Member(
              column.name(),
              column.type(),
              column.nullable() && (field == null || field.nullable())));
      if (field == null && column.nullable()) {
        omitted.add(new OmittedField(column.name(), false));
      }
    }
    return of(table, stored, SaveMode.APPEND, partitioning).omitting(omitted).storingRowsAsGiven();
  }

  public Destination intoOnePartition() {
    return new Destination(
        dataset,
        columns,
        storesRowsAsGiven,
        omitted,
        saveMode,
        partitioning,
        true,
        replacesEveryFile);
  }

  public Destination storingRowsAsGiven() {
    return new Destination(
        dataset, columns, true, omitted, saveMode, partitioning, isOnePartition, replacesEveryFile);
  }

  public Destination omitting(List<OmittedField> fields) {
    return new Destination(
        dataset,
        columns,
        storesRowsAsGiven,
        fields,
        saveMode,
        partitioning,
        isOnePartition,
        replacesEveryFile);
  }

  public Destination overwritingIf(BooleanSupplier replaces) {
    return new Destination(
        dataset,
        columns,
        storesRowsAsGiven,
        omitted,
        saveMode,
        partitioning,
        isOnePartition,
        replaces);
  }
}
