package com.invaract.sparkadapter.internal.hooks;

import com.invaract.sparkadapter.internal.dataset.DatasetResolver;
import com.invaract.sparkadapter.internal.shim.FileSink;
import com.invaract.sparkadapter.internal.shim.StreamShim;
import com.invaract.verification.ContractViolationException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.streaming.WriteToStream;

/**
 * Takes back what Spark made for a stream before it could be checked: a file sink's empty log,
 * which would hide the directory's rows, and the table that {@code toTable} created. Nothing shows
 * who made the checkpoint's and the sink's directories, so they stay.
 */
record StreamStart(WriteToStream start, DatasetResolver datasets) {
  /** Undoes the start, and gives the rejection that also says what is left. */
  ContractViolationException undo(ContractViolationException rejection) {
    return undo()
        .map(
            left ->
                new ContractViolationException(
                    String.valueOf(rejection.getMessage()).stripTrailing() + "\n\n" + left,
                    rejection.result(),
                    rejection.getCause()))
        .orElse(rejection);
  }

  /** Undoes the start, and says what is left, if anything. It goes on after a step that fails. */
  Optional<String> undo() {
    List<String> left = new ArrayList<>();
    StreamDirectory checkpoint =
        new StreamDirectory(new Path(start.resolvedCheckpointLocation()), datasets);
    Optional<StreamDirectory> sink = directoryOf(start.sink());
    sink.ifPresent(files -> attempt("the sink's log", () -> removeLog(files, checkpoint), left));
    attempt("the new table", () -> new StreamTable(datasets).dropIfMadeFor(start), left);
    sink.ifPresent(files -> attempt("the sink's directory", () -> nameIfEmpty(files), left));
    if (!start.deleteCheckpointOnStop()) {
      attempt("the checkpoint directory", () -> nameIfEmpty(checkpoint), left);
    }
    return left.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Spark prepares a stream before it can be checked. Left in place: "
                + String.join("; ", left)
                + ".");
  }

  private static void attempt(String what, Callable<Optional<String>> step, List<String> left) {
    try {
      step.call().ifPresent(left::add);
    } catch (Exception | LinkageError e) {
      // Only the class: a message may hold a URL with its credentials.
      left.add("perhaps " + what + ", after " + e.getClass().getSimpleName());
    }
  }

  /** A log stays empty until its stream's first commit, so an empty one may be in use. */
  private Optional<String> removeLog(StreamDirectory sink, StreamDirectory checkpoint)
      throws IOException {
    StreamDirectory log = sink.child(FileSink.LOG);
    if (!log.isEmpty()) {
      return Optional.empty();
    }
    if (hasRunningStream(sink) || awaitsFirstCommit(checkpoint)) {
      return Optional.of(
          "the empty log "
              + log
              + ", which another stream may be using (if none is, delete it: it hides the directory's rows)");
    }
    log.deleteIfEmpty();
    return Optional.empty();
  }

  private boolean hasRunningStream(StreamDirectory sink) {
    return StreamShim.runningSinks(datasets.session()).stream()
        .flatMap(running -> directoryOf(running).stream())
        .anyMatch(directory -> directory.toString().equals(sink.toString()));
  }

  /** Whether the checkpoint shows a stream that another driver may have just started. */
  private static boolean awaitsFirstCommit(StreamDirectory checkpoint) throws IOException {
    return checkpoint.entries().orElse(Set.of()).contains("metadata")
        && checkpoint.child("commits").entries().orElse(Set.of()).isEmpty();
  }

  private Optional<StreamDirectory> directoryOf(Object sink) {
    return FileSink.of(sink).map(files -> new StreamDirectory(new Path(files.path()), datasets));
  }

  private static Optional<String> nameIfEmpty(StreamDirectory directory) throws IOException {
    return directory.isEmpty() ? Optional.of("the empty directory " + directory) : Optional.empty();
  }
}
