package com.invaract.beam.internal.io;

import com.invaract.beam.internal.dataset.AvroColumns;
import com.invaract.beam.internal.dataset.Topics;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.reflect.Reflected;
import com.invaract.beam.internal.schema.RowColumns;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/** {@code PubsubIO}. A message has columns only if the IO itself encodes or decodes them. */
final class PubsubIos {
  private PubsubIos() {}

  static StepRole read(AppliedIo io) {
    Reflected subscription = io.call("getSubscriptionProvider");
    return dataset(subscription.isSet() ? subscription : io.call("getTopicProvider"))
        .<StepRole>map(dataset -> new StepRole.Source(dataset, columns(io.output())))
        .orElseGet(StepRole.OpaqueSource::new);
  }

  /** A {@code PubsubMessage} may name a topic, but only a write with none of its own uses that. */
  static StepRole write(AppliedIo io) {
    Optional<DatasetRef> topic = dataset(io.call("getTopicProvider"));
    return topic.isEmpty() || io.call("getDynamicDestinations").isTrue()
        ? StepRole.UnverifiableSink.computed()
        : new StepRole.Sink(Destination.topic(topic.get(), columns(io.input())));
  }

  private static @Nullable List<Member> columns(PCollection<?> messages) {
    Reflected coder = Reflected.of(messages.getCoder());
    return coder.is("extensions.avro.coders.AvroCoder")
        ? coder.call("getSchema").text().map(AvroColumns::of).orElse(null)
        : RowColumns.of(messages);
  }

  private static Optional<DatasetRef> dataset(Reflected name) {
    return name.provided().isSet()
        ? name.provided().call("asPath").text().map(Topics::pubsub)
        : Optional.empty();
  }
}
