package com.invaract.sparkadapter.internal.statement;

import com.invaract.sparkadapter.internal.Options;
import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.dataset.SourceConnector;
import com.invaract.sparkadapter.internal.dataset.TableHandle;
import com.invaract.sparkadapter.internal.table.ExistingTable;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** All that one system adds to Spark: its datasets, commands and commits. */
public interface Connector extends SourceConnector {
  /** The commands that it adds to Spark's own. */
  default CommandTable commands() {
    return CommandTable.EMPTY;
  }

  /**
   * The effect of one of its commands, or of a generic command on one of its tables. It is not
   * asked about Spark's own write to files.
   */
  default Optional<Effect> effect(LogicalPlan command, DatasetResolver datasets) {
    return Optional.empty();
  }

  /** Whether this thread is writing the files from which the connector loads a checked write. */
  default boolean isWritingLoadFiles(DatasetResolver datasets) {
    return false;
  }

  /** The existing table, if it accepts any schema and so matches a write's columns itself. */
  default Optional<ExistingTable> existingTable(TableHandle handle, DatasetResolver datasets) {
    return Optional.empty();
  }

  /** One of its MERGE or UPDATE commands, with other values. */
  default Optional<LogicalPlan> withValues(LogicalPlan command, AssignmentRewriter assigned) {
    return Optional.empty();
  }

  /** Whether merely planning this command, as EXPLAIN does, changes a table. */
  default boolean changesWhenPlanned(LogicalPlan command, DatasetResolver datasets) {
    return false;
  }

  /** Whether it will store nothing for this write, whose writer has these options. */
  default boolean skips(Change write, Options options, DatasetResolver datasets) {
    return false;
  }

  /** Whether this command's rows go to a branch or are staged, so that a plain read misses them. */
  default boolean writesAside(LogicalPlan command, DatasetResolver datasets) {
    return false;
  }

  /**
   * Reports each commit to the writes that its thread is running. Called once for each JVM.
   *
   * @return what a thread must run before it writes
   */
  default Runnable watchCommits(Supplier<List<RunningWrite>> running) {
    return () -> {};
  }

  /** The versions of one of its tables, if the table can return to an earlier one. */
  default Optional<TableVersions> versions(DatasetRef table, DatasetResolver datasets) {
    return Optional.empty();
  }

  /** Whether this is one of its tables, has rows, and shows no commit of a stream. */
  default boolean holdsOnlyBatches(TableHandle handle) {
    return false;
  }

  /** Whether the job has added this system since its start, too late for Invaract to load it. */
  default boolean isOutOfSight() {
    return false;
  }
}
