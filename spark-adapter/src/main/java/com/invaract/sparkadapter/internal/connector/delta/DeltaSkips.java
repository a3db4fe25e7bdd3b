package com.invaract.sparkadapter.internal.connector.delta;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.statement.Change;
import java.util.Optional;
import org.apache.spark.sql.delta.Snapshot;

/** The writes that Delta skips: one that it has committed before, and one in ignore mode. */
final class DeltaSkips {
  private static final String SETTINGS = "spark.databricks.delta.write.";

  private DeltaSkips() {}

  static boolean includes(Change write, Options options, DatasetResolver datasets) {
    if (!"delta".equals(write.target().format()) || write.target().storage().isEmpty()) {
      return false;
    }
    Optional<String> application = option("txnAppId", options, datasets);
    Optional<String> version = option("txnVersion", options, datasets);
    boolean isNumbered = application.isPresent() && version.orElse("").matches("[0-9]{1,18}");
    boolean ignores = write.saveMode() == SaveMode.IGNORE;
    if (!isNumbered && !ignores) {
      return false;
    }
    Snapshot table =
        DeltaWrites.snapshot(
            datasets.session(),
            datasets.storage().path(write.target().storage().orElseThrow()),
            Scala.immutableMap(options.asMap()));
    if (ignores) {
      return table.version() >= 0;
    }
    return Scala.map(table.transactions()).get(application.orElseThrow()) instanceof Long committed
        && committed >= Long.parseLong(version.orElseThrow());
  }

  private static Optional<String> option(String key, Options options, DatasetResolver datasets) {
    return options
        .get(key)
        .or(() -> Optional.ofNullable(datasets.conf().getConfString(SETTINGS + key, null)));
  }
}
