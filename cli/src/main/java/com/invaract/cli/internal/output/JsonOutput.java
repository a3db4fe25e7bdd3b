package com.invaract.cli.internal.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.invaract.contract.Position;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An outcome as one JSON object. */
public final class JsonOutput {
  private JsonOutput() {}

  public static void print(String command, Outcome outcome, PrintWriter out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET).useDefaultPrettyPrinter();
      json.writeStartObject();
      json.writeStringField("command", command);
      json.writeNumberField("exitStatus", outcome.exitStatus());
      json.writeStringField("summary", outcome.summary());
      fields(json, outcome.details());
      json.writeArrayFieldStart("results");
      for (Checked result : outcome.results()) {
        json.writeStartObject();
        json.writeStringField("name", result.name());
        json.writeBooleanField("passed", result.exitStatus() == Outcome.FINE);
        fields(json, result.details());
        json.writeArrayFieldStart("findings");
        for (Finding finding : result.findings()) {
          finding(json, finding);
        }
        json.writeEndArray();
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    out.println();
  }

  private static void finding(JsonGenerator json, Finding finding) throws IOException {
    Position position = finding.position();
    json.writeStartObject();
    json.writeStringField("severity", finding.severity().toString());
    json.writeStringField("type", finding.type());
    json.writeStringField("message", finding.message());
    json.writeStringField("remediation", finding.remediation());
    json.writeStringField("file", position.isKnown() ? position.file() : null);
    json.writeObjectField("line", position.line() > 0 ? position.line() : null);
    json.writeEndObject();
  }

  private static void fields(JsonGenerator json, Map<?, ?> fields) throws IOException {
    Map<String, @Nullable Object> sorted = new TreeMap<>();
    fields.forEach((key, value) -> sorted.put(key.toString(), value));
    for (Map.Entry<String, @Nullable Object> field : sorted.entrySet()) {
      json.writeFieldName(field.getKey());
      value(json, field.getValue());
    }
  }

  private static void value(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      fields(json, map);
      json.writeEndObject();
    } else if (value instanceof Collection<?> items) {
      json.writeStartArray();
      for (Object item : items) {
        value(json, item);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
