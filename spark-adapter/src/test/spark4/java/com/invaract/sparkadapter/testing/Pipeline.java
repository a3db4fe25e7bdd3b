package com.invaract.sparkadapter.testing;

import com.invaract.sparkadapter.internal.Scala;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.sql.pipelines.graph.AllTables$;
import org.apache.spark.sql.pipelines.graph.GraphRegistrationContext;
import org.apache.spark.sql.pipelines.graph.NoTables$;
import org.apache.spark.sql.pipelines.graph.PipelineUpdateContextImpl;
import org.apache.spark.sql.pipelines.graph.SqlGraphRegistrationContext;
import scala.runtime.BoxedUnit;

/** Runs a Declarative Pipeline, as Spark's Connect server does for {@code spark-pipelines run}. */
public final class Pipeline {
  private Pipeline() {}

  /** It throws the last failure that the pipeline reports. */
  public static Job.Code refresh(Job job, String sql, boolean full) {
    return spark -> {
      GraphRegistrationContext graph =
          new GraphRegistrationContext("spark_catalog", job.fill("$DB"), Scala.emptyMap());
      new SqlGraphRegistrationContext(graph).processSqlFile(job.fill(sql), "pipeline.sql", spark);
      List<Throwable> failures = new CopyOnWriteArrayList<>();
      new PipelineUpdateContextImpl(
              graph.toDataflowGraph(),
              event -> {
                Scala.optional(event.error()).ifPresent(failures::add);
                return BoxedUnit.UNIT;
              },
              full ? NoTables$.MODULE$ : AllTables$.MODULE$,
              full ? AllTables$.MODULE$ : NoTables$.MODULE$,
              job.fill("file:$D/pipeline"))
          .pipelineExecution()
          .runPipeline();
      if (!failures.isEmpty()) {
        throw new IllegalStateException(failures.get(failures.size() - 1));
      }
    };
  }
}
