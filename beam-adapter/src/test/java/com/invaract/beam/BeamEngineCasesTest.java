package com.invaract.beam;

import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.UNDECLARED_OUTPUT_COLUMN;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import com.invaract.verification.notification.testing.EngineCase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.sql.SqlTransform;
import org.apache.beam.sdk.io.json.JsonIO;
import org.apache.beam.sdk.schemas.transforms.Join;
import org.apache.beam.sdk.schemas.transforms.Select;
import org.apache.beam.sdk.values.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases and drafts that Spark's tests run too. */
class BeamEngineCasesTest {
  @RegisterExtension final BeamJob job = new BeamJob();

  private Consumer<Pipeline> code(String name) {
    JsonIO.Write<Row> json = JsonIO.writeRows(job.out() + "/part").withNumShards(1);
    return switch (name) {
      case "copy" -> p -> Orders.records(p).apply(Orders.toParquet(job.out()).withNumShards(1));
      case "totals" ->
          p ->
              Orders.rows(p)
                  .apply(
                      SqlTransform.query(
                          "SELECT country, SUM(amount) AS total FROM PCOLLECTION WHERE country IS NOT NULL GROUP BY country"))
                  .apply(json);
      case "names" ->
          p ->
              Orders.rows(p)
                  .apply(Join.<Row, Row>innerJoin(Orders.customers(p)).using("customer_id"))
                  .apply(Select.fieldNames("lhs.id", "rhs.name"))
                  .apply(json);
      default -> throw new IllegalArgumentException(name);
    };
  }

  @ParameterizedTest
  @MethodSource("com.invaract.verification.notification.testing.EngineCase#all")
  void givesSparksFindingsOrSaysThatItCannot(EngineCase given) {
    job.underYaml(given.contract()).with("checkOnly").with(given.options().toArray(String[]::new));

    List<Violation> found = List.of();
    try {
      job.passes(code(given.job()));
    } catch (ContractViolationException rejection) {
      found = rejection.result().violations();
    }

    assertThat(EngineCase.show(found))
        .containsExactlyInAnyOrderElementsOf(
            given.beamLacks().isEmpty()
                ? given.findings()
                : List.of(
                    "UNSUPPORTED_CONTRACT_FEATURE - "
                        + given.beamLacks()
                        + " unsupported by the Beam adapter"));
  }

  @Test
  void draftsWhatSparksTestsEnforce() throws IOException {
    job.set("jobId", "totals")
        .with("dryRun", "checkOnly")
        .set("draftPath", "$D/draft.yaml")
        .passes(code("totals"));

    assertThat(Path.of(job.fill("$D/draft.yaml")))
        .hasContent(job.fill(EngineCase.draftFrom("beam")));
  }

  @Test
  void enforcesSparksDraft() throws IOException {
    job.underYaml(EngineCase.draftFrom("spark"))
        .with("rejectUndeclaredInputs", "rejectUndeclaredFields", "checkOnly");

    job.passes(code("totals"));
    job.rejects(
        code("copy"), OUTPUT_FORMAT_MISMATCH, MISSING_OUTPUT_FIELD, UNDECLARED_OUTPUT_COLUMN);
  }
}
