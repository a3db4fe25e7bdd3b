package com.invaract.beam.internal.io;

import static java.util.stream.Collectors.joining;

import com.invaract.beam.internal.dataset.Topics;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;

/** {@code KafkaIO}. Of a client's settings, only the servers are read. */
final class KafkaIos {
  private KafkaIos() {}

  static StepRole read(AppliedIo io) {
    Optional<String> servers = servers(io.call("getConsumerConfig"));
    Set<String> names = new LinkedHashSet<>();
    io.call("getTopics").elements().forEach(topic -> names.add(topic.as(String.class)));
    io.call("getTopicPartitions")
        .elements()
        .forEach(p -> names.add(p.call("topic").as(String.class)));
    Optional<String> pattern = io.call("getTopicPattern").text();
    if (servers.isEmpty() || (names.isEmpty() && pattern.isEmpty())) {
      return new StepRole.OpaqueSource();
    }
    List<DatasetRef> topics = new ArrayList<>();
    names.forEach(name -> topics.add(Topics.kafka(servers.get(), name, false)));
    pattern.ifPresent(regex -> topics.add(Topics.kafka(servers.get(), regex, true)));
    return new StepRole.Source(
        topics,
        List.of(
            new Member("key", deserialized(io.call("getKeyDeserializerProvider")), true),
            new Member("value", deserialized(io.call("getValueDeserializerProvider")), true)));
  }

  static StepRole write(AppliedIo io, boolean hasKeys) {
    Reflected records = io.call("getWriteRecordsTransform");
    Optional<String> servers = servers(records.call("getProducerConfig"));
    Optional<String> topic = io.call("getTopic").text();
    if (servers.isEmpty() || topic.isEmpty()) {
      return StepRole.UnverifiableSink.computed();
    }
    Coder<?> coder = io.input().getCoder();
    List<Member> columns = new ArrayList<>();
    if (hasKeys) {
      Coder<?> keys = coder instanceof KvCoder<?, ?> pair ? pair.getKeyCoder() : coder;
      columns.add(serialized("key", records.call("getKeySerializer"), keys));
    }
    Coder<?> values = hasKeys && coder instanceof KvCoder<?, ?> pair ? pair.getValueCoder() : coder;
    columns.add(serialized("value", records.call("getValueSerializer"), values));
    return new StepRole.Sink(
        Destination.topic(Topics.kafka(servers.get(), topic.get(), false), columns));
  }

  /** A collection has no null if its coder can't encode one. */
  private static Member serialized(String name, Reflected serializer, Coder<?> coder) {
    boolean neverNull = coder instanceof StringUtf8Coder || coder instanceof ByteArrayCoder;
    return new Member(name, type(serializer), !neverNull);
  }

  private static DataType deserialized(Reflected provider) {
    return provider.is("io.kafka.LocalDeserializerProvider")
        ? type(provider.field("deserializer"))
        : Types.BINARY;
  }

  private static DataType type(Reflected codecClass) {
    return Topics.kafkaType(codecClass.as(Class.class).getName());
  }

  /** Kafka takes a comma list or a {@code List}. */
  private static Optional<String> servers(Reflected config) {
    Reflected servers = config.entry("bootstrap.servers");
    return servers.isSet() && servers.as(Object.class) instanceof List<?> list
        ? Optional.of(list.stream().map(String::valueOf).collect(joining(",")))
        : servers.text();
  }
}
