package com.invaract.sparkadapter.internal.guard;

import com.invaract.contract.SaveMode;
import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.internal.WeakIdentityMap;
import com.invaract.sparkadapter.internal.shim.SparkMethod;
import com.invaract.sparkadapter.internal.statement.Change;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.ViolationType;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes the rejections that tasks raise, and removes the empty directory that one would leave
 * in the next run's way.
 */
public final class RejectionListener extends SparkListener {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private final Consumer<VerificationResult> publish;

  /** A rejection fails each execution that it is nested in, and a restore rewords it on the way. */
  private final WeakIdentityMap<Boolean> published = new WeakIdentityMap<>();

  public RejectionListener(Consumer<VerificationResult> publish) {
    this.publish = publish;
  }

  /** The rejection of a row that is, or caused, this failure. */
  static Optional<ContractViolationException> in(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(20)
        .filter(ContractViolationException.class::isInstance)
        .map(ContractViolationException.class::cast)
        .filter(
            rejection ->
                rejection.result().violations().stream()
                    .anyMatch(
                        found -> found.type() == ViolationType.RUNTIME_DATA_QUALITY_VIOLATION))
        .findFirst();
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionEnd end) {
      Scala.optional(end.executionFailure())
          .flatMap(RejectionListener::in)
          .ifPresent(
              rejection -> {
                if (published.get(rejection.result()) == null) {
                  published.put(rejection.result(), true);
                  publish.accept(rejection.result());
                }
                removeNewDirectory(end.qe());
              });
    }
  }

  /**
   * In these modes a write only starts where there is no directory, so one that started made it.
   */
  private static void removeNewDirectory(@Nullable QueryExecution execution) {
    if (execution != null
        && execution.logical() instanceof InsertIntoHadoopFsRelationCommand insert
        && !Precheck.hasStopped(insert)
        && Set.of(SaveMode.ERROR, SaveMode.IGNORE).contains(Change.mode(insert.mode()))) {
      Path directory = insert.outputPath();
      try {
        FileSystem files =
            directory.getFileSystem(
                SparkMethod.SESSION_OF
                    .on(execution, SparkSession.class)
                    .sessionState()
                    .newHadoopConfWithOptions(insert.options()));
        if (files.exists(directory) && files.listStatus(directory).length == 0) {
          files.delete(directory, false);
        }
      } catch (IOException e) {
        LOG.warn(
            "Invaract could not remove the empty directory of a rejected write: {}",
            e.getClass().getSimpleName());
      }
    }
  }
}
