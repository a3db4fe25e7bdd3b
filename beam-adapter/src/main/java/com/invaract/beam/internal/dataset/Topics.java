package com.invaract.beam.internal.dataset;

import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.dataset.Address;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.dataset.Locations;

/** Names the topics of Kafka and Pub/Sub. */
public final class Topics {
  private Topics() {}

  public static DatasetRef kafka(String bootstrapServers, String topic, boolean isPattern) {
    return DatasetRef.of(
        new Address.Topic(Locations.servers(bootstrapServers), topic, isPattern), "kafka");
  }

  /** Takes {@code projects/p/topics/t} or {@code projects/p/subscriptions/s}. */
  public static DatasetRef pubsub(String path) {
    return DatasetRef.of(Address.StoreTable.inPubsub(path), "pubsub");
  }

  /** As on Spark, a key or a value is text or bytes. Takes a serializer or a deserializer. */
  public static DataType kafkaType(String className) {
    return className.startsWith("org.apache.kafka.common.serialization.String")
        ? Types.STRING
        : Types.BINARY;
  }
}
