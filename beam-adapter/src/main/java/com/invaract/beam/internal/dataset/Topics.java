package com.invaract.beam.internal.dataset;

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
}
