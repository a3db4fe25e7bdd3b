package com.invaract.beam.internal.run;

import com.invaract.beam.internal.graph.PipelineGraph;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.run.JobRun;
import com.invaract.verification.ContractViolationException;
import java.util.function.Supplier;

/** Checks a whole pipeline, as one statement. */
public final class PipelineCheck {
  private PipelineCheck() {}

  /**
   * Returns if the pipeline may run. The caller must still skip it under {@code checkOnly}.
   *
   * @param graph translates the pipeline. If it throws, the pipeline is an unverifiable write
   * @throws ContractViolationException if the pipeline breaks its contract
   * @throws IllegalArgumentException if the settings can't be used
   */
  public static void run(BeamEngine engine, Supplier<PipelineGraph> graph) {
    JobRun run = new JobRun(engine, RunSetup.fromSettings(null));
    try {
      if (!run.isOff()) {
        run.check(new PipelineFacts(graph.get(), run, engine.options()).facts());
      }
    } catch (ContractViolationException rejection) {
      throw rejection;
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      run.failed("the pipeline", e);
    } finally {
      run.end();
    }
  }
}
