package com.invaract.verification.notification.kafka;

import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.notification.spi.SinkSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.serialization.StringSerializer;

/** Checks the producer's settings at the job's start, without touching the network. */
final class ProducerSettings {
  private static final String SERVERS = ProducerConfig.BOOTSTRAP_SERVERS_CONFIG;
  private static final String DISALLOWED_LOGINS = "org.apache.kafka.disallowed.login.modules";
  private static final Pattern SERVER = Pattern.compile("[^@\\s]+:[0-9]{1,5}");

  /** Kafka's package as users write it. The pattern's form keeps it from being relocated. */
  private static final Pattern PUBLISHED_PACKAGE =
      Pattern.compile("(?<![\\w.])org\\.apache\\.kafka\\.(common|clients)\\.");

  private static final String RELOCATION_PREFIX =
      KafkaException.class.getName().replaceFirst("(org\\.apache\\.kafka)\\..*", "");

  private ProducerSettings() {}

  static Map<String, Object> of(SinkSettings settings, List<String> sinkKeys) {
    Map<String, String> given = settings.others(sinkKeys);
    refuseMisspeltKeys(given, sinkKeys);
    for (String server : settings.list(SERVERS)) {
      if (!SERVER.matcher(server).matches()
          || Integer.parseInt(server.substring(server.lastIndexOf(':') + 1)) > 0xFFFF) {
        throw new BadSettingException(SERVERS, "must list servers as host:port");
      }
    }
    refuseDisallowedLogin(settings);
    Map<String, Object> producer = new HashMap<>();
    producer.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, StringSerializer.class);
    producer.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, StringSerializer.class);
    producer.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, "5000");
    // The job's own kafka-clients counts "producer-1" up too, and the two would clash in JMX.
    producer.put(ProducerConfig.CLIENT_ID_CONFIG, "invaract-" + UUID.randomUUID());
    given.forEach((key, value) -> producer.put(key, relocated(value)));
    check(producer, settings);
    return producer;
  }

  /** Makes a Kafka class that a setting names, such as a login module, the one in this jar. */
  private static String relocated(String value) {
    return PUBLISHED_PACKAGE.matcher(value).replaceAll(RELOCATION_PREFIX + "$0");
  }

  /** Kafka's own check sees a login module's relocated name, which no platform would list. */
  private static void refuseDisallowedLogin(SinkSettings settings) {
    String login = settings.optional(SaslConfigs.SASL_JAAS_CONFIG).orElse("");
    for (String module : System.getProperty(DISALLOWED_LOGINS, "").split(",", -1)) {
      if (!module.isBlank() && login.contains(module.strip())) {
        throw new BadSettingException(
            SaslConfigs.SASL_JAAS_CONFIG,
            "names %s, which -D%s forbids".formatted(module.strip(), DISALLOWED_LOGINS));
      }
    }
  }

  /** A key that Kafka doesn't know may be a plugin's, so only a near miss is refused. */
  private static void refuseMisspeltKeys(Map<String, String> given, List<String> sinkKeys) {
    List<String> known = new ArrayList<>(sinkKeys);
    known.addAll(new TreeSet<>(ProducerConfig.configNames()));
    new SinkSettings(given).refuseNearMisses(known);
  }

  private static void check(Map<String, Object> producer, SinkSettings settings) {
    try {
      new ProducerConfig(producer).values();
    } catch (KafkaException e) {
      String message = String.valueOf(e.getMessage());
      String key =
          ProducerConfig.configNames().stream()
              .filter(settings::has)
              .filter(message::contains)
              .max(Comparator.comparingInt(String::length))
              .orElse("*");
      throw new BadSettingException(
          key, "is refused by Kafka: " + FailureMessages.redact(message, settings.secrets()));
    }
  }
}
