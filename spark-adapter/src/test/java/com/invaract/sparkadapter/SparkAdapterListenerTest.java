package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.sparkadapter.internal.hooks.RuleInstaller;
import com.invaract.sparkadapter.internal.run.Application;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.notification.FileNotificationSink;
import com.invaract.verification.notification.NotificationConfig;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.NotificationSinkFactory;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.testing.EventSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SparkAdapterListenerTest {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @RegisterExtension final Job job = new Job();
  private final List<NotificationEvent> events = new CopyOnWriteArrayList<>();
  private final NotificationSink sink = events::add;
  private final List<Application> started = new ArrayList<>();

  @AfterEach
  void end() {
    started.forEach(Application::end);
    events.forEach(event -> EventSchema.valid(event.toJson()));
  }

  @Test
  void addsWritesToTheVerdictsOfABareCheckRule() {
    SparkSession spark =
        session(
            extensions ->
                extensions.injectCheckRule(
                    ContractEnforcementRule.forContract(
                        contract(), VerificationOptions.defaults(), sink)));
    write(spark, 1);

    SparkAdapterListener.register(spark, sink);
    SparkAdapterListener listener = SparkAdapterListener.register(spark, sink);
    write(spark.newSession(), 2);

    assertThat(listener.awaitWrites(PATIENCE)).isTrue();
    assertThat(events)
        .extracting(NotificationEvent::eventType)
        .containsExactly("CONTRACT_VALIDATION", "CONTRACT_VALIDATION", "WRITE");
    assertThat((WriteEvent) events.get(2))
        .extracting(WriteEvent::contract, WriteEvent::rowCount)
        .containsExactly("test@1.0.0", 2L);
  }

  @Test
  void aSinksOwnWritesPublishNothing() {
    AtomicReference<SparkSession> spark = new AtomicReference<>();
    NotificationSink storing =
        event -> {
          events.add(event);
          if (events.size() < 5) {
            write(spark.get(), 10);
          }
        };
    spark.set(
        session(
            extensions ->
                extensions.injectCheckRule(
                    ContractEnforcementRule.forContract(
                        contract(), VerificationOptions.defaults(), storing))));
    SparkAdapterListener listener = SparkAdapterListener.register(spark.get(), storing);
    write(spark.get(), 1);

    assertThat(listener.awaitWrites(PATIENCE)).isTrue();
    // The sink has by now stored the WRITE event, and that write must reach the listener too.
    assertThat(listener.awaitWrites(PATIENCE)).isTrue();
    assertThat(events)
        .extracting(NotificationEvent::eventType)
        .containsExactly("CONTRACT_VALIDATION", "WRITE");
    assertThat(((WriteEvent) events.get(1)).rowCount()).isEqualTo(1);
    assertThat(job.rows("SELECT * FROM csv.`$OUT`")).hasSize(21);
  }

  @Test
  void besideAFullInstallationEachDestinationGetsAWriteOnce() throws IOException {
    Path config =
        Path.of(
            job.file(
                "notify.properties",
                "sink.enabled=true\nsink.class="
                    + FileNotificationSink.class.getName()
                    + "\nsink.property.path=$D/events.jsonl"));
    Supplier<NotificationSink> configured =
        () -> NotificationSinkFactory.create(NotificationConfig.load(config)).orElseThrow();
    SparkSession spark =
        session(
            extensions -> {
              extensions.injectCheckRule(ContractEnforcementRule.forContract(contract()));
              ContractEnforcementRule.install(
                  extensions, contract(), VerificationOptions.defaults(), configured.get());
            });

    SparkAdapterListener.register(spark, configured.get());
    SparkAdapterListener listener = SparkAdapterListener.register(spark, sink);
    write(spark, 2);

    assertThat(listener.awaitWrites(PATIENCE)).isTrue();
    assertThat(Files.readAllLines(config.resolveSibling("events.jsonl")))
        .map(line -> EventSchema.valid(line).get("eventType").asText())
        .containsExactly("CONTRACT_VALIDATION", "WRITE");
    assertThat(events).extracting(NotificationEvent::eventType).containsExactly("WRITE");
  }

  @Test
  void itsSinkIsFlushedAtTheEndAndMayThrow() {
    SparkSession spark =
        session(
            extensions ->
                extensions.injectCheckRule(ContractEnforcementRule.forContract(contract())));
    List<String> calls = new CopyOnWriteArrayList<>();
    NotificationSink broken =
        new NotificationSink() {
          @Override
          public void publish(NotificationEvent event) {
            calls.add(event.eventType());
            throw new NoClassDefFoundError("broken");
          }

          @Override
          public void flush(long timeoutMs) {
            calls.add("flush");
          }
        };
    SparkAdapterListener listener = SparkAdapterListener.register(spark, broken);

    write(spark, 1);
    write(spark, 1);
    listener.awaitWrites(PATIENCE);
    started.get(0).end();

    assertThat(calls).containsExactly("WRITE", "WRITE", "flush");
  }

  @Test
  void refusesASessionWithoutTheRule() {
    assertThatThrownBy(() -> SparkAdapterListener.register(job.plain(), sink))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("ContractEnforcementRule.forContract");
  }

  private SparkSession session(Consumer<SparkSessionExtensions> install) {
    SparkSession spark = job.session(install);
    started.addAll(RuleInstaller.applications(spark));
    return spark;
  }

  private Contract contract() {
    return ContractParser.parse(Path.of(job.file("contract.yaml", Contracts.of(out("id long")))));
  }

  private void write(SparkSession spark, int rows) {
    spark.range(0, rows, 1, 1).write().mode("append").csv(job.out());
  }
}
