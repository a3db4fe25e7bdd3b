package com.invaract.verification.notification.kafka;

import static java.util.Objects.requireNonNullElse;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.spi.EventDestination;
import com.invaract.verification.notification.spi.FailureMessages;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RetriableException;

/** One record an event, keyed by its id. It counts as delivered when the broker has answered. */
final class KafkaTopic implements EventDestination<NotificationEvent> {
  private final String topic;
  private final Map<String, Object> producerSettings;

  KafkaTopic(String topic, Map<String, Object> producerSettings) {
    this.topic = topic;
    this.producerSettings = producerSettings;
  }

  @Override
  public String name() {
    return "Kafka topic " + topic;
  }

  @Override
  public Connection<NotificationEvent> open() {
    Producer<String, String> producer = new KafkaProducer<>(producerSettings);
    return new Connection<>() {
      @Override
      public SendResult send(NotificationEvent event) throws InterruptedException {
        try {
          producer.send(new ProducerRecord<>(topic, event.eventId(), event.toJson())).get();
          return SendResult.DELIVERED;
        } catch (ExecutionException e) {
          Throwable cause = requireNonNullElse(e.getCause(), e);
          String reason = FailureMessages.describe(cause);
          return cause instanceof RetriableException ? new Retry(reason, 0) : new Refused(reason);
        }
      }

      @Override
      public void close() {
        // Whatever it still holds is in the dead letter by now.
        producer.close(Duration.ZERO);
      }
    };
  }
}
