package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.graph.StepRole;

/** The transforms that Python has expanded in Java. */
final class ExternalIos {
  private static final String TRANSFORM = "beam:transform:org.apache.beam:";

  private ExternalIos() {}

  static StepRole roleOf(PortableTransform transform) {
    String urn = transform.config().path("urn").asText();
    JsonNode config = transform.config().path("configuration");
    return switch (urn) {
      case TRANSFORM + "kafka_read_with_metadata:v1",
          TRANSFORM + "kafka_read_without_metadata:v1" ->
          ExternalKafka.read(
              config.at("/consumer_config/bootstrap.servers"),
              PortableTransform.texts(config.path("topics")),
              config);
      case TRANSFORM + "kafka_write:v1" ->
          ExternalKafka.write(config.at("/producer_config/bootstrap.servers"), config);
      case TRANSFORM + "schemaio_jdbc_read:v1" -> ExternalJdbc.ofSchemaIo(config).read(transform);
      case TRANSFORM + "schemaio_jdbc_write:v1" -> ExternalJdbc.ofSchemaIo(config).write(transform);
      case "beam:transform:managed:v1" -> ManagedIos.ofManaged(transform, config);
      default -> ManagedIos.of(transform, urn, config);
    };
  }
}
