package com.invaract.sparkadapter.internal.connector.hudi;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.Relations;
import com.invaract.sparkadapter.internal.shim.Accessors;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Formats;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.SideDoors.Door;
import com.invaract.verification.spi.plan.SideDoors.Shows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileRelation;
import org.apache.spark.sql.execution.datasources.DataSource;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.sources.BaseRelation;

/** What Hudi's relations read. */
final class HudiReads {
  static final String QUERY_TYPE = "hoodie.datasource.query.type";

  private HudiReads() {}

  /** Empty for another source's relation. */
  static List<DatasetRef> datasets(BaseRelation relation, DatasetResolver datasets) {
    if (!isHudis(relation)) {
      return List.of();
    }
    if (relation instanceof HadoopFsRelation files
        && !files.location().getClass().getSimpleName().contains("CDC")) {
      return datasets.ofFiles(files.location(), HudiConnector.FORMAT);
    }
    String kind = relation.getClass().getSimpleName();
    // The others give a timeline, a list of files, or rows as JSON.
    boolean givesRows =
        kind.startsWith("IncrementalRelation")
            || (relation instanceof FileRelation && !(relation instanceof HadoopFsRelation));
    return List.of(
        DatasetRef.of(
            givesRows
                ? datasets.storage().of(basePath(relation))
                : new Address.Unnamed("Hudi's change log, timeline or empty table"),
            HudiConnector.FORMAT));
  }

  /** Whether the plan is a Hudi table, perhaps under an alias or without its meta columns. */
  static boolean readsHudi(LogicalPlan plan) {
    if (plan.children().size() == 1) {
      return readsHudi(plan.children().head());
    }
    if (plan instanceof LogicalRelation relation) {
      return isHudis(relation.relation());
    }
    return plan.isStreaming()
        && plan.children().isEmpty()
        && IntStream.range(0, plan.productArity())
            .mapToObj(plan::productElement)
            .anyMatch(
                part ->
                    part instanceof DataSource source
                        && Formats.canonical(source.className()).equals(HudiConnector.FORMAT));
  }

  /** Two meta columns hold the values of the key and of the partition. */
  static SideDoors sideDoors(LogicalPlan leaf, DatasetResolver datasets) {
    Optional<HudiDirectory> table =
        Relations.datasets(leaf, datasets)
            .flatMap(found -> found.stream().findFirst())
            .flatMap(DatasetRef::storage)
            .flatMap(directory -> HudiDirectory.at(datasets.storage().path(directory), datasets));
    if (table.isEmpty()) {
      return new SideDoors(
          List.of(
              Door.of(Shows.ALL_FIELDS, HudiColumns.RECORD_KEY),
              Door.of(Shows.ALL_FIELDS, HudiColumns.PARTITION_PATH)),
          List.of(),
          List.of());
    }
    List<Door> doors =
        new ArrayList<>(List.of(Door.of(Shows.PARTITION_FIELDS, HudiColumns.PARTITION_PATH)));
    for (String key : table.get().keyFields()) {
      doors.add(
          new Door(
              List.of(HudiColumns.RECORD_KEY), Shows.ONE_FIELD, List.of(key.split("\\.", -1))));
    }
    return new SideDoors(doors, table.get().partitionFields(), List.of());
  }

  /** For a glob, Hudi gives Spark's own relation, with a filter of its own on the files. */
  private static boolean isHudis(BaseRelation relation) {
    return relation instanceof HadoopFsRelation files
        ? HudiConnector.isHudis(files.location())
            || files
                .options()
                .get("mapreduce.input.pathFilter.class")
                .contains("org.apache.hudi.hadoop.HoodieROTablePathFilter")
        : HudiConnector.isHudis(relation);
  }

  private static String basePath(BaseRelation relation) {
    return Accessors.get(relation, Object.class, "metaClient", "getBasePath").toString();
  }
}
