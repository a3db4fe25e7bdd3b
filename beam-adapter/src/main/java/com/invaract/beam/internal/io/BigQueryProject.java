package com.invaract.beam.internal.io;

import org.apache.beam.sdk.io.gcp.bigquery.BigQueryOptions;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** The project of a table whose name has none. It is loaded only where BigQueryIO is. */
final class BigQueryProject {
  private BigQueryProject() {}

  static @Nullable String of(AppliedIo io) {
    PCollection<?> rows = io.node().getInputs().isEmpty() ? io.output() : io.input();
    BigQueryOptions options = rows.getPipeline().getOptions().as(BigQueryOptions.class);
    return options.getBigQueryProject() != null
        ? options.getBigQueryProject()
        : options.getProject();
  }
}
