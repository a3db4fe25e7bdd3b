package com.invaract.verification.notification.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaValidatorsConfig;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/** The published schema, closed, so that a field or value that it doesn't list fails a test. */
public final class EventSchema {
  public static final ObjectMapper JSON = new ObjectMapper();

  private static final JsonSchema STRICT = compile(closed(published()));

  private EventSchema() {}

  public static JsonNode published() {
    return read("schemas/notification/v1/event.schema.json");
  }

  static JsonSchema compile(JsonNode schema) {
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
        .getSchema(schema, SchemaValidatorsConfig.builder().formatAssertionsEnabled(true).build());
  }

  static JsonNode read(String file) {
    try (InputStream in = Files.newInputStream(Checkout.file(file))) {
      return JSON.readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Parses one event, and fails unless it fits the schema. */
  public static JsonNode valid(String json) {
    try {
      JsonNode event = JSON.readTree(json);
      assertThat(STRICT.validate(event)).as("%s", json).isEmpty();
      return event;
    } catch (IOException e) {
      throw new AssertionError("not JSON: " + json, e);
    }
  }

  /** The ids of the events in a file of one event a line; none when there is no file. */
  public static List<String> idsIn(Path file) throws IOException {
    return Files.exists(file) ? ids(Files.readAllLines(file)) : List.of();
  }

  public static List<String> ids(Collection<String> events) {
    return events.stream().map(json -> valid(json).get("eventId").asText()).toList();
  }

  static JsonNode closed(JsonNode schema) {
    schema.forEach(EventSchema::closed);
    if (schema instanceof ObjectNode object && object.has("properties")) {
      object.put("additionalProperties", false);
    }
    if (schema instanceof ObjectNode object && object.get("examples") instanceof ArrayNode values) {
      object.set("enum", values.deepCopy().addNull());
    }
    return schema;
  }
}
