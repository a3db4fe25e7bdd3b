package com.invaract.beam.internal.run;

import com.invaract.enforcement.spi.Settings;
import com.invaract.verification.spi.Capability;
import com.invaract.verification.spi.dataset.Unstated;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/**
 * What differs between Beam's SDKs: their names, how they spell options, and what they can show.
 */
public enum BeamSdk {
  JAVA("beam", "Beam"),
  PYTHON("beam-python", "Beam Python");

  final String engine;
  final String title;

  BeamSdk(String engine, String title) {
    this.engine = engine;
    this.title = title;
  }

  /** The option that a user types for a setting's key, or for the start of a group's keys. */
  public String spell(String key) {
    for (Map.Entry<Settings.Group, String> group : BeamSettings.GROUP_LISTS.entrySet()) {
      String start = Settings.key(group.getKey());
      if (key.startsWith(start)) {
        return spell(group.getValue()) + "=" + key.substring(start.length());
      }
    }
    if (key.isEmpty()) {
      return "--invaract";
    }
    return this == JAVA
        ? "--invaract" + key.substring(0, 1).toUpperCase(Locale.ROOT) + key.substring(1)
        : "--invaract_" + key.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }

  /** What can't be checked in a pipeline of this SDK, each with its reason. */
  public Map<Capability, String> lacking() {
    String hidden = "a pipeline does not show what a DoFn does with a value";
    Map<Capability, String> lacking = new EnumMap<>(Capability.class);
    lacking.put(Capability.SENSITIVE_FLOW, hidden);
    lacking.put(Capability.CUSTOM_RULES, hidden);
    lacking.put(Capability.STATIC_DATA_QUALITY, hidden);
    lacking.put(Capability.ROLE_CONSISTENCY, hidden);
    lacking.put(Capability.FINGERPRINTS, hidden);
    lacking.put(Capability.LOSSY_CASTS, "Beam's writers convert values while the pipeline runs");
    String noRows = "it adds no step to a pipeline, so it sees no row";
    lacking.put(Capability.RUNTIME_DATA_QUALITY, noRows);
    lacking.put(Capability.DATASET_CHECKS, noRows);
    lacking.put(Capability.QUARANTINE, noRows);
    if (this == PYTHON) {
      lacking.put(Capability.PLAN_RULES, "a Python pipeline does not show its joins and filters");
    }
    return lacking;
  }

  /** How a write can state what it has left unsaid. */
  String fix(Unstated fact) {
    return switch (fact) {
      case COLUMNS ->
          (this == JAVA
                  ? "Write with an IO that is given a schema, such as ParquetIO.sink, AvroIO, CsvIO, JsonIO, JdbcIO's withTable, or BigQueryIO's withSchema or useBeamSchema"
                  : "Write with an IO that is given a schema, such as WriteToParquet, WriteToAvro or WriteToBigQuery")
              + "; or declare the output without a schema.";
      case FORMAT -> "Write with one of Beam's own sinks, or declare the output without a format.";
      case SAVE_MODE ->
          (this == JAVA
                  ? "Beam replaces only files of the same name, so a write of files is an overwrite when it is bounded, unwindowed and has withNumShards, and its directory holds no other file. Make it so, or take"
                  : "Beam's file writes have no save mode, so take")
              + " that key out of the contract.";
      case PARTITIONING ->
          "Give the write its partitioning, as BigQuery's time partitioning does, or mark no field as partitioned.";
    };
  }
}
