package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.invaract.beam.internal.run.BeamEngine;
import com.invaract.beam.internal.run.BeamSdk;
import com.invaract.beam.internal.run.BeamSettings;
import com.invaract.beam.internal.run.LocalFiles;
import com.invaract.beam.internal.run.PipelineCheck;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import java.io.IOException;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;

/**
 * The process that the Python runner starts. It reads one request on standard input, since a
 * transform's configuration may hold secrets, and prints its answer as one line of JSON.
 */
public final class PythonChecker {
  private static final ObjectMapper JSON = new ObjectMapper();

  private PythonChecker() {}

  public static void main(String[] args) throws IOException {
    PrintStream out = System.out;
    // What a sink prints must not mix with the answer.
    System.setOut(System.err);
    ObjectNode answer = answer(JSON.readTree(System.in), System.getenv());
    out.println(JSON.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII).writeValueAsString(answer));
    out.flush();
    // A user's sink may have left a thread running.
    System.exit(0);
  }

  /** The outcome is {@code run}, {@code skip}, {@code rejected} or {@code failed}. */
  static ObjectNode answer(JsonNode request, Map<String, String> environment) {
    ObjectNode answer = JSON.createObjectNode();
    try {
      Map<String, String> options = new HashMap<>();
      request
          .path("options")
          .properties()
          .forEach(o -> options.put(o.getKey(), o.getValue().asText()));
      BeamSettings settings = BeamSettings.of(BeamSdk.PYTHON, options, environment);
      PipelineCheck.run(
          new BeamEngine(
              settings,
              new LocalFiles(),
              request.path("beamVersion").asText(),
              request.path("jobName").textValue(),
              request.path("runner").asText()),
          () -> PortableWalk.graphOf(request));
      return answer.put("outcome", settings.isCheckOnly() ? "skip" : "run");
    } catch (ContractViolationException rejection) {
      ArrayNode findings = answer.putArray("violations");
      rejection.result().violations().forEach(finding -> describe(finding, findings.addObject()));
      return answer.put("outcome", "rejected").put("message", rejection.getMessage());
    } catch (RuntimeException e) {
      String message = e.getMessage() == null ? e.getClass().getName() : e.getMessage();
      return answer.put("outcome", "failed").put("message", message);
    }
  }

  private static void describe(Violation finding, ObjectNode json) {
    json.put("type", finding.type().toString())
        .put("message", finding.message())
        .put("remediation", finding.remediation())
        .put("location", finding.location())
        .put("column", finding.column())
        .put("expected", finding.expected())
        .put("actual", finding.actual())
        .put("rule", finding.rule())
        .put("position", finding.position().isKnown() ? finding.position().toString() : null);
  }
}
