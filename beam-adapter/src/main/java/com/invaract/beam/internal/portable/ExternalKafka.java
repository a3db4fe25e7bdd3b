package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.dataset.Topics;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Kafka, as Python configures Java's IO. Of a client's settings, only the servers are read. */
final class ExternalKafka {
  private ExternalKafka() {}

  static StepRole read(JsonNode servers, List<String> topics, JsonNode config) {
    return PortableTransform.text(servers).isEmpty() || topics.isEmpty()
        ? new StepRole.OpaqueSource()
        : new StepRole.Source(
            topics.stream().map(topic -> Topics.kafka(servers.asText(), topic, false)).toList(),
            keyAndValue(config, "_deserializer"));
  }

  static StepRole write(JsonNode servers, JsonNode config) {
    Optional<String> topic = PortableTransform.text(config.path("topic"));
    return PortableTransform.text(servers).isEmpty() || topic.isEmpty()
        ? StepRole.UnverifiableSink.computed()
        : new StepRole.Sink(
            Destination.topic(
                Topics.kafka(servers.asText(), topic.get(), false),
                keyAndValue(config, "_serializer")));
  }

  private static List<Member> keyAndValue(JsonNode config, String codec) {
    return Stream.of("key", "value")
        .map(name -> new Member(name, Topics.kafkaType(config.path(name + codec).asText()), true))
        .toList();
  }
}
