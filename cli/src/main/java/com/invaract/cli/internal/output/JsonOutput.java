package com.invaract.cli.internal.output;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.invaract.contract.Position;
import java.io.PrintWriter;

/** An outcome as one JSON object. */
public final class JsonOutput {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

  private JsonOutput() {}

  public static void print(String command, CommandResult outcome, PrintWriter out) {
    ObjectNode root = JSON.createObjectNode().put("command", command);
    root.put("exitStatus", outcome.exitStatus()).put("summary", outcome.summary());
    root.setAll(sorted(outcome.details()));
    ArrayNode results = root.putArray("results");
    for (CheckedItem result : outcome.results()) {
      ObjectNode item = results.addObject().put("name", result.name());
      item.put("passed", result.exitStatus() == CommandResult.FINE)
          .setAll(sorted(result.details()));
      item.putArray("findings").addAll(result.findings().stream().map(JsonOutput::tree).toList());
    }
    out.println(root.toPrettyString());
  }

  /** A map or an object, with its keys in order at every level. */
  public static ObjectNode sorted(Object fields) {
    return JSON.valueToTree(JSON.convertValue(fields, Object.class));
  }

  private static ObjectNode tree(Diagnostic finding) {
    Position position = finding.position();
    return JSON.createObjectNode()
        .put("severity", finding.severity().toString())
        .put("type", finding.type())
        .put("message", finding.message())
        .put("remediation", finding.remediation())
        .put("file", position.isKnown() ? position.file() : null)
        .put("line", position.line() > 0 ? position.line() : null);
  }
}
