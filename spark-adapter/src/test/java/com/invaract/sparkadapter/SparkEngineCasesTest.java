package com.invaract.sparkadapter;

import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_OUTPUT_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.notification.testing.EngineCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases and drafts that Beam's tests run too. */
class SparkEngineCasesTest {
  private static final Map<String, String> QUERIES =
      Map.of(
          "copy", "SELECT * FROM parquet.`$IN/orders`",
          "totals",
              "SELECT country, SUM(amount) AS total FROM parquet.`$IN/orders` WHERE country IS NOT NULL GROUP BY country",
          "names",
              "SELECT id, name FROM parquet.`$IN/orders` o JOIN parquet.`$IN/customers` c ON o.customer_id = c.customer_id");

  @RegisterExtension final Job job = new Job();

  private Job.Code code(String name) {
    String format = name.equals("copy") ? "parquet" : "json";
    return spark ->
        spark
            .sql(job.fill(QUERIES.get(name)))
            .write()
            .mode("overwrite")
            .format(format)
            .save(job.out());
  }

  private Job under(String contract) {
    return job.set("contract", job.file("contract.yaml", contract)).with("checkOnly");
  }

  @ParameterizedTest
  @MethodSource("com.invaract.verification.notification.testing.EngineCase#all")
  void givesTheFindings(EngineCase given) {
    under(given.contract())
        .with(given.options().toArray(String[]::new))
        .set("onViolation", "warn")
        .passes(code(given.job()));

    assertThat(EngineCase.show(job.lastResult().violations()))
        .containsExactlyInAnyOrderElementsOf(given.findings());
  }

  @Test
  void draftsWhatBeamsTestsEnforce() throws IOException {
    job.set("jobId", "totals")
        .with("dryRun", "checkOnly")
        .set("draftPath", "$D/draft.yaml")
        .passes(code("totals"))
        .end();

    assertThat(Path.of(job.fill("$D/draft.yaml")))
        .hasContent(job.fill(EngineCase.draftFrom("spark")));
  }

  @Test
  void enforcesBeamsDraft() throws IOException {
    under(EngineCase.draftFrom("beam")).strict().passes(code("totals"));

    job.rejects(
        code("copy"), OUTPUT_FORMAT_MISMATCH, MISSING_OUTPUT_FIELD, UNDECLARED_OUTPUT_COLUMN);
  }
}
