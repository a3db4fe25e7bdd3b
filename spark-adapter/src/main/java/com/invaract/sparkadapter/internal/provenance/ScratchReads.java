package com.invaract.sparkadapter.internal.provenance;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.SourceConnector;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.StructType;

/**
 * Tells what fed the scratch data that a read finds.
 *
 * @param unknown stands for rows of this schema that this application did not write
 */
record ScratchReads(
    ScratchMemory memory, DatasetResolver datasets, Function<StructType, SourceTrace> unknown) {
  List<SourceTrace> readBy(LogicalPlan leaf, DatasetRef dataset) {
    // A stream may start at an old version, and a read in another format sees every data file.
    boolean seesOtherVersions =
        leaf.isStreaming()
            || !ScratchUpdate.keepsVersions(dataset)
            || datasets
                .connectors()
                .any(SourceConnector.class, each -> each.readsOtherVersion(leaf, datasets));
    List<SourceTrace> found =
        seesOtherVersions ? inAnyVersion(dataset, leaf.schema()) : now(dataset, leaf.schema());
    if (!memory.covers(dataset)
        && !memory.find(dataset).isEmpty()
        && listsUnknownFiles(leaf, dataset)) {
      found.add(unknown.apply(leaf.schema()));
    }
    return found;
  }

  List<SourceTrace> now(DatasetRef dataset, StructType schema) {
    List<SourceTrace> found = memory.find(dataset);
    if (found.isEmpty()) {
      found.add(unknown.apply(schema));
    }
    return found;
  }

  /** Version numbers aren't kept, so a read of one version is judged by what fed any. */
  List<SourceTrace> inAnyVersion(DatasetRef dataset, StructType schema) {
    List<SourceTrace> found = now(dataset, schema);
    found.addAll(memory.findInOtherVersions(dataset));
    return found;
  }

  /** This application wrote some directories below the dataset, and others may be older. */
  private boolean listsUnknownFiles(LogicalPlan leaf, DatasetRef dataset) {
    return FileSideDoors.listedFiles(leaf).stream()
        .map(Path::getParent)
        .distinct()
        .map(directory -> DatasetRef.of(datasets.storage().of(directory.toUri()), null))
        .filter(directory -> (directory.location() + "/").startsWith(dataset.location() + "/"))
        .anyMatch(directory -> !memory.covers(directory));
  }
}
