package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.Accessors;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;

/** The places besides a writer's options from which Hudi takes its settings. */
final class HudiSettings {
  private HudiSettings() {}

  /** Those of a write through a catalog, in Hudi's order of precedence. */
  static Options ofTable(
      CatalogTable table,
      Optional<HudiDirectory> existing,
      boolean overwrites,
      DatasetResolver datasets) {
    Options options =
        defaults()
            .and(Options.of(table.storage().properties()))
            .and(Options.of(table.properties()))
            .and(existing.map(HudiDirectory::properties).orElse(Options.NONE))
            .and(ofSession(datasets));
    // Hudi takes any operation here, not only the three that it documents.
    return options
        .get("hoodie.spark.sql.insert.into.operation")
        .filter(operation -> !overwrites)
        .map(operation -> Options.of(Map.of(HudiWrite.OPERATION, operation)).and(options))
        .orElse(options);
  }

  static Options ofSession(DatasetResolver datasets) {
    return Options.of(datasets.conf().getAllConfs());
  }

  /** Those of {@code hudi-defaults.conf}. */
  static Options defaults() {
    return Options.of(
        Accessors.getStatic(
            "org.apache.hudi.common.config.DFSPropertiesConfiguration",
            Properties.class,
            "getGlobalProps"));
  }
}
