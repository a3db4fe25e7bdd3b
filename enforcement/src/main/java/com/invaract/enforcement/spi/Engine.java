package com.invaract.enforcement.spi;

import com.invaract.contract.DataType.Member;
import com.invaract.contract.FileOpener;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.spi.Capability;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that a run needs from the engine that executes the job. */
public interface Engine {
  /** The engine's name, as messages show it. */
  String name();

  /** The job's settings, which also know how this engine spells them. */
  Settings settings();

  /** The job's identity, with the id and attributes that the user gave it. */
  JobInfo job(@Nullable String jobId, Map<String, String> attributes);

  JobFiles files();

  /** The environment variables of the process that plans the job. */
  default Map<String, String> environment() {
    return System.getenv();
  }

  /**
   * The settings of OpenLineage's own integration with this engine, such as {@code parentRunId}.
   */
  default Map<String, String> openLineageSettings() {
    return Map.of();
  }

  /** The catalog that a table's name may leave out. */
  String defaultCatalog();

  /** The columns that a table has now; empty when no catalog knows them. */
  Optional<List<Member>> columnsOf(CatalogIdentity table);

  /** What this engine can't check, each with its reason. */
  Map<Capability, String> lacking();

  /**
   * What is wrong with the SQL of an {@code expression} check, as far as its text alone tells. The
   * answer is a sentence without its subject.
   */
  default Optional<String> faultOfCondition(String sql) {
    return Optional.empty();
  }

  /** Why the engine can't skip the job's writes, as {@code checkOnly} asks; empty if it can. */
  Optional<String> whyNoCheckOnly();

  /** Whether it tells the run of each write that completes. */
  boolean reportsCompletions();

  /**
   * Whether it shows all of the job's writes as one statement, before any of them runs. A missing
   * output is then a finding of that statement.
   */
  default boolean showsWholeJob() {
    return false;
  }

  /** The message of a rejection, shortened if the engine would cut off its findings. */
  String fitRejection(String message, List<Violation> findings);

  /** Makes the job end as a failure, although its own code has returned normally. */
  void failJob(String message);

  /** The files that settings name, wherever the engine can reach them. */
  interface JobFiles extends FileOpener {
    /** The file system of a path that has no scheme. */
    String defaultRoot();

    void save(String file, String text) throws IOException;

    /** False if there is no such directory. Throws if that can't be told. */
    boolean isDirectory(String path) throws IOException;
  }
}
