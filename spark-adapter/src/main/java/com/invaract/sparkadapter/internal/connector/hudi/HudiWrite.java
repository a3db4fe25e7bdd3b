package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.sparkadapter.internal.statement.Effect;
import com.invaract.sparkadapter.internal.statement.WritePayload.Rows;
import com.invaract.verification.spi.facts.OverwriteBounds;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * One call of Hudi's writer, whose {@code operation} decides what becomes of the rows.
 *
 * @param partitionBy the columns that the statement partitions by, which the option overrides
 * @param existing the table that the rows go into; empty when they make a new one
 */
record HudiWrite(
    Change write, Options options, List<String> partitionBy, Optional<HudiDirectory> existing) {
  static final String OPERATION = "hoodie.datasource.write.operation";

  static Optional<String> operation(Options options) {
    String named = options.get(OPERATION).orElse("");
    String meant =
        named.equalsIgnoreCase("bulk_insert")
            ? options.get("hoodie.bulkinsert.overwrite.operation.type").orElse(named)
            : named;
    return Optional.of(meant.toLowerCase(Locale.ROOT)).filter(name -> !name.isEmpty());
  }

  Effect effect() {
    List<String> keys = partitionFields();
    Change rows =
        write
            .withRows(given -> given.into(() -> existing.flatMap(HudiDirectory::columns)))
            .partitionedBy(keys);
    // In any other mode Hudi deletes the table first, fails on it, or leaves it alone.
    boolean appends = write.saveMode() == SaveMode.APPEND;
    return switch (operation(options).orElse("upsert")) {
      case "upsert", "insert", "bulk_insert" -> rows;
      case "insert_overwrite" ->
          appends ? rows.withSaveMode(SaveMode.OVERWRITE).overwriting(true, 0) : rows;
      case "insert_overwrite_table" ->
          appends ? rows.withSaveMode(SaveMode.OVERWRITE).overwriting(false, 0) : rows;
      case "delete" ->
          existing
              .flatMap(table -> HudiRowChanges.deletionOf(write, query(), table))
              .orElseGet(() -> refused("deletes by a record key that its rows or its table lack"));
      case "delete_partition" ->
          Change.removal(write.command(), write.target()).boundedBy(deletedPartitions(keys));
      default -> refused("asks Hudi for an operation that can't be checked, such as bootstrap");
    };
  }

  Effect refused(String reason) {
    return new Effect.Refused(
        write.command(),
        reason,
        "Give the writer the option "
            + OPERATION
            + " as upsert, insert, bulk_insert, insert_overwrite, insert_overwrite_table, delete or delete_partition, and a delete its record keys.",
        write.target());
  }

  /** A list of partitions with a wildcard may take them all. */
  private OverwriteBounds deletedPartitions(List<String> keys) {
    String listed = options.get("hoodie.datasource.write.partitions.to.delete").orElse("");
    return listed.contains("*") || listed.contains("%2A")
        ? OverwriteBounds.NONE
        : OverwriteBounds.of(keys);
  }

  private List<String> partitionFields() {
    boolean unpartitioned =
        options
            .get("hoodie.datasource.write.keygenerator.class")
            .filter(generator -> generator.contains(".Nonpartitioned"))
            .isPresent();
    return existing
        .map(HudiDirectory::partitionFields)
        .orElseGet(
            () ->
                unpartitioned
                    ? List.of()
                    : options
                        .get("hoodie.datasource.write.partitionpath.field")
                        .map(HudiDirectory::fields)
                        .orElse(partitionBy));
  }

  private LogicalPlan query() {
    return ((Rows) write.content()).query();
  }
}
