package com.invaract.beam.internal.dataset;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.contract.SaveMode;
import com.invaract.verification.spi.facts.Write.Partitioning;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the settings of a write that BigQuery's API names, which every SDK passes on. */
public final class BigQueryWrites {
  private BigQueryWrites() {}

  public static @Nullable SaveMode saveMode(String writeDisposition) {
    return switch (writeDisposition) {
      case "WRITE_APPEND" -> SaveMode.APPEND;
      case "WRITE_TRUNCATE" -> SaveMode.OVERWRITE;
      case "WRITE_EMPTY" -> SaveMode.ERROR;
      default -> null;
    };
  }

  /** Takes a {@code timePartitioning} or a {@code rangePartitioning}. */
  public static List<Partitioning> partitioning(JsonNode key) {
    return List.of(Partitioning.by(key.path("field").asText("_PARTITIONTIME")));
  }
}
