package com.invaract.sparkadapter.internal.dataset;

import com.invaract.verification.spi.dataset.DatasetRef;
import org.apache.spark.sql.catalyst.plans.logical.TableSpecBase;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.jspecify.annotations.Nullable;

/** A catalog of empty placeholder tables, which names each as the real catalog would. */
public interface StandInCatalog {
  /** {@code spec} is null unless the table is being created. */
  DatasetRef dataset(Identifier name, @Nullable TableSpecBase spec);
}
