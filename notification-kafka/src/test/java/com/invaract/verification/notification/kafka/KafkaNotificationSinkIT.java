package com.invaract.verification.notification.kafka;

import static com.invaract.verification.notification.testing.Conditions.PATIENCE_MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.InvalidFileException;
import com.invaract.verification.notification.NotificationConfig;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.NotificationSinkFactory;
import com.invaract.verification.notification.testing.CapturedLog;
import com.invaract.verification.notification.testing.Conditions;
import com.invaract.verification.notification.testing.EventDocs;
import com.invaract.verification.notification.testing.EventSchema;
import com.invaract.verification.notification.testing.Events;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs on the shaded jar. */
class KafkaNotificationSinkIT {
  private static final NotificationEvent EVENT = Events.write(1);

  private static Broker broker;

  @RegisterExtension final CapturedLog log = new CapturedLog();
  @TempDir Path dir;

  @BeforeAll
  static void start(@TempDir Path home) throws IOException {
    broker = new Broker(home);
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @AfterEach
  void leavesNoThreadAndLogsNoPassword() throws Exception {
    Conditions.eventually(() -> Conditions.threadsNamed("invaract-").isEmpty());
    assertThat(log.text()).doesNotContain("hunter");
  }

  @Test
  void deliversInOrderKeyedById() throws IOException {
    NotificationSink sink =
        sink(
            "topic=all",
            "bootstrap.servers=" + broker.address,
            "compression.type=gzip",
            "max.block.ms=60000");
    Events.all().forEach(sink::publish);
    sink.flush(PATIENCE_MS);

    List<ConsumerRecord<String, String>> records = broker.records("all");
    assertThat(EventSchema.ids(records.stream().map(ConsumerRecord::value).toList()))
        .isEqualTo(Events.idsOf(Events.all()));
    assertThat(records).extracting(ConsumerRecord::key).isEqualTo(Events.idsOf(Events.all()));
    assertThat(dead()).isEmpty();
  }

  @Test
  void logsInWithALoginModuleNamedAsKafkaNamesIt() throws IOException {
    deliver(withLogin("username=\"etl\" password=\"hunter2\";"));

    assertThat(EventSchema.ids(broker.records("sasl").stream().map(ConsumerRecord::value).toList()))
        .containsExactly(EVENT.eventId());
    assertThat(dead()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "username=\"etl\" password=\"hunter3\";",
        "username=\"etl\" password=two hunter3;"
      })
  void aLoginThatFailsEndsInTheDeadLetter(String options) throws IOException {
    deliver(withLogin(options));

    assertThat(dead()).containsExactly(EVENT.eventId());
  }

  /** The broker has registered the job's SASL providers, and the sink adds its own. */
  @Test
  void theJobAndTheSinkBothLogInWithAToken() throws IOException {
    deliver(withToken());
    assertThat(broker.topicsSeenWithAToken()).contains("token");
    deliver(withToken());

    assertThat(broker.records("token")).hasSize(2);
    assertThat(dead()).isEmpty();
  }

  @Test
  void aPlatformsSystemPropertiesBindTheSink() throws IOException {
    withProperty(
        "disallowed.login.modules",
        "a.Module, " + Broker.LOGIN.split(" ", -1)[0],
        () ->
            assertThatThrownBy(() -> withLogin("username=\"etl\" password=\"hunter2\";"))
                .hasMessageContaining("PlainLoginModule, which -Dorg.apache.kafka.disallowed"));
    withProperty(
        "sasl.oauthbearer.allowed.urls",
        "file:/other",
        () ->
            deliver(
                withToken(
                    "sasl.oauthbearer.token.endpoint.url=" + dir.resolve("token").toUri(),
                    "sasl.login.callback.handler.class=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler")));

    assertThat(log.text()).contains("is not allowed");
    assertThat(dead()).containsExactly(EVENT.eventId());
  }

  @Test
  void anEventThatIsTooLargeIsNotRetried() throws IOException {
    deliver(
        sink(
            "topic=small",
            "bootstrap.servers=" + broker.address,
            "max.request.size=100",
            "max.block.ms=60000"));

    assertThat(dead()).containsExactly(EVENT.eventId());
    assertThat(log.text()).contains("RecordTooLargeException").doesNotContain("attempt(s)");
  }

  @Test
  void aBrokerThatIsDownHoldsUpNoPublisher() throws IOException {
    NotificationSink sink =
        sink(
            "topic=t",
            "bootstrap.servers=127.0.0.1:" + Conditions.closedPort(),
            "max.block.ms=3600000");
    Events.writes(200).forEach(sink::publish);
    sink.flush(500);

    assertThat(dead()).containsExactlyInAnyOrderElementsOf(Events.idsOf(Events.writes(200)));
  }

  @Test
  void aBrokerThatIsDownIsRetried() throws IOException {
    deliver(
        sink(
            "topic=t",
            "bootstrap.servers=127.0.0.1:" + Conditions.closedPort(),
            "max.block.ms=50",
            "retry.maxAttempts=2",
            "retry.backoff.ms=10"));

    assertThat(dead()).containsExactly(EVENT.eventId());
    assertThat(log.text()).contains("after 2 attempt(s)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      bootstrap.servers=localhost:1                       | sink.property.topic is required
      bootstrap.servers=localhost:1,topic=a b             | sink.property.topic may hold only
      bootstrap.servers=localhost:1,topc=t                | did you mean sink.property.topic?
      topic=t                                             | sink.property.bootstrap.servers is required
      topic=t,bootstrap.server=localhost:1                | did you mean sink.property.bootstrap.servers?
      topic=t,bootstrap.servers=localhost                 | sink.property.bootstrap.servers must list servers as host:port
      topic=t,bootstrap.servers=localhost:99999999999     | sink.property.bootstrap.servers must list servers as host:port
      topic=t,bootstrap.servers=localhost:1,acks=most     | sink.property.acks is refused by Kafka
      topic=t,bootstrap.servers=localhost:1,retry.maxAtempts=2 | did you mean sink.property.retry.maxAttempts?
      """)
  void aBadSettingIsNamed(String properties, String message) {
    assertThatThrownBy(() -> sink(properties.split(",", -1)))
        .isInstanceOf(InvalidFileException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "schema.registry.url=x",
        "group.id=x",
        "sasl.aws.region=x",
        "config.providers=",
        "ssl.custom.option=x"
      })
  void aPluginsKeyIsPassedOn(String property) {
    assertThat(sink("topic=t", "bootstrap.servers=localhost:1", property)).isNotNull();
  }

  @Test
  void theJarHoldsNothingThatAJobOrTheAdapterCouldAlsoHave() throws Exception {
    try (JarFile jar =
        new JarFile(
            new File(
                KafkaNotificationSink.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI()))) {
      assertThat(
              jar.stream()
                  .filter(entry -> !entry.isDirectory())
                  .map(JarEntry::getName)
                  .filter(
                      name ->
                          !name.matches(
                              "com/invaract/(internal/shaded|verification/notification/kafka)/.*|META-INF/(services/com.invaract.*|MANIFEST.MF)|LICENSE|NOTICE")))
          .isEmpty();
    }
  }

  @Test
  void theDocumentedConfigurationsBuild() throws IOException {
    EventDocs.assertConfigurationsBuild(text -> text.contains("Kafka"));
  }

  private static void withProperty(String name, String value, Runnable code) {
    System.setProperty("org.apache.kafka." + name, value);
    try {
      code.run();
    } finally {
      System.clearProperty("org.apache.kafka." + name);
    }
  }

  private NotificationSink withToken(String... more) {
    return sink(
        Stream.concat(
                Stream.of(
                    "topic=token",
                    "bootstrap.servers=" + broker.saslAddress,
                    "security.protocol=SASL_PLAINTEXT",
                    "sasl.mechanism=OAUTHBEARER",
                    "sasl.jaas.config=" + Broker.TOKEN_LOGIN,
                    "max.block.ms=20000"),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private NotificationSink withLogin(String options) {
    return sink(
        "topic=sasl",
        "bootstrap.servers=" + broker.saslAddress,
        "security.protocol=SASL_PLAINTEXT",
        "sasl.mechanism=PLAIN",
        "sasl.jaas.config=" + Broker.LOGIN + options,
        "max.block.ms=60000");
  }

  private NotificationSink sink(String... properties) {
    String text =
        "sink.enabled=true\nsink.class="
            + KafkaNotificationSink.class.getName()
            + "\nsink.property.deadLetter.path="
            + dir.resolve("dead")
            + "\nsink.property."
            + String.join("\nsink.property.", properties);
    return NotificationSinkFactory.create(NotificationConfig.parse(text, "notify.properties"))
        .orElseThrow();
  }

  private static void deliver(NotificationSink sink) {
    sink.publish(EVENT);
    sink.flush(PATIENCE_MS);
  }

  private List<String> dead() throws IOException {
    return EventSchema.idsIn(dir.resolve("dead"));
  }
}
