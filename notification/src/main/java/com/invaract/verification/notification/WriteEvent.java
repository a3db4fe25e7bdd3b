package com.invaract.verification.notification;

import com.invaract.contract.DatasetType;
import com.invaract.contract.SaveMode;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.notification.spi.CanonicalJson;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A write to one dataset has completed. A count is null where the connector doesn't tell it.
 *
 * @param contract {@code id@version}; null when there is none
 * @param saveMode null for a MERGE, UPDATE or DELETE
 * @param operation {@code merge}, {@code update} or {@code delete}; null for any other write
 * @param catalog null for a write to a bare path
 * @param runtimeViolations the rows that broke a constraint and were written all the same, under a
 *     warning or a tolerance
 * @param contractDigest the SHA-256 of the contract in force; null when there is none
 * @param link null for a write that was not checked, such as one to scratch
 * @param quarantinedRowCount the rows that went to the quarantine, which {@code rowCount} leaves
 *     out; null when none could have
 */
public record WriteEvent(
    long timestamp,
    JobInfo job,
    Map<String, Object> metadata,
    @Nullable String contract,
    String location,
    @Nullable String format,
    @Nullable SaveMode saveMode,
    @Nullable String operation,
    List<Column> schema,
    List<String> partitionColumns,
    @Nullable CatalogIdentity catalog,
    @Nullable DatasetType datasetType,
    long durationMs,
    @Nullable Long rowCount,
    @Nullable Long bytesWritten,
    @Nullable Long fileCount,
    @Nullable Long deltaVersion,
    @Nullable Long icebergSnapshotId,
    List<RuntimeViolation> runtimeViolations,
    @Nullable String contractDigest,
    @Nullable WriteLink link,
    @Nullable Long quarantinedRowCount)
    implements NotificationEvent {
  /** One written column, with its type as a contract spells it. */
  public record Column(String name, String type, boolean nullable) {}

  /** How many written rows broke one constraint of one field. */
  public record RuntimeViolation(String field, String constraint, long rowCount) {}

  public WriteEvent {
    metadata = CanonicalJson.snapshot(metadata);
    schema = List.copyOf(schema);
    partitionColumns = List.copyOf(partitionColumns);
    runtimeViolations = List.copyOf(runtimeViolations);
  }

  /** An event without a digest. */
  public WriteEvent(
      long timestamp,
      JobInfo job,
      Map<String, Object> metadata,
      @Nullable String contract,
      String location,
      @Nullable String format,
      @Nullable SaveMode saveMode,
      @Nullable String operation,
      List<Column> schema,
      List<String> partitionColumns,
      @Nullable CatalogIdentity catalog,
      @Nullable DatasetType datasetType,
      long durationMs,
      @Nullable Long rowCount,
      @Nullable Long bytesWritten,
      @Nullable Long fileCount,
      @Nullable Long deltaVersion,
      @Nullable Long icebergSnapshotId,
      List<RuntimeViolation> runtimeViolations) {
    this(
        timestamp,
        job,
        metadata,
        contract,
        location,
        format,
        saveMode,
        operation,
        schema,
        partitionColumns,
        catalog,
        datasetType,
        durationMs,
        rowCount,
        bytesWritten,
        fileCount,
        deltaVersion,
        icebergSnapshotId,
        runtimeViolations,
        null,
        null,
        null);
  }

  @Override
  public String eventType() {
    return "WRITE";
  }
}
