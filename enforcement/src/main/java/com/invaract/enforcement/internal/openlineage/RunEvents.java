package com.invaract.enforcement.internal.openlineage;

import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.notification.JobInfo;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import com.invaract.verification.notification.spi.delivery.DeliveryQueue;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/** Sends the events of one run, each with the job, the run's id and its parent. */
final class RunEvents {
  private static final String SCHEMA =
      "https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent";
  private static final long FLUSH_MILLIS = 10_000;

  private final DeliveryQueue<Fields> queue;
  private final String runId = UUID.randomUUID().toString();
  private final Fields job;
  private final Map<String, Object> ofEveryEvent = new HashMap<>();
  private long lastMillis;

  enum Type {
    START,
    RUNNING,
    COMPLETE,
    FAIL
  }

  RunEvents(Engine engine, JobInfo info, DeliveryQueue<Fields> queue) {
    this.queue = queue;
    String namespace =
        engine
            .settings()
            .get(Text.OPEN_LINEAGE_NAMESPACE)
            .orElseGet(() -> engine.openLineageSettings().getOrDefault("namespace", "default"));
    String name =
        Stream.of(info.jobId(), info.name()).filter(Objects::nonNull).findFirst().orElse("unnamed");
    job = new LineageName(namespace, name).toJson();
    ParentRun.of(engine, namespace).ifPresent(parent -> Facet.PARENT.addTo(ofEveryEvent, parent));
    Facet.ENGINE.addTo(
        ofEveryEvent, new Fields().put("name", info.engine()).put("version", info.engineVersion()));
  }

  /** Each event gets a later time than the one before, since a collector orders them by it. */
  synchronized void send(
      Type type,
      Map<String, Object> runFacets,
      Collection<Fields> inputs,
      Collection<Fields> outputs) {
    Map<String, Object> facets = new HashMap<>(ofEveryEvent);
    facets.putAll(runFacets);
    lastMillis = Math.max(System.currentTimeMillis(), lastMillis + 1);
    queue.publish(
        new Fields()
            .put("eventType", type)
            .put("eventTime", Instant.ofEpochMilli(lastMillis))
            .put("producer", Facet.PRODUCER)
            .put("schemaURL", SCHEMA)
            .put("job", job)
            .put("run", new Fields().put("runId", runId).put("facets", facets))
            .put("inputs", inputs)
            .put("outputs", outputs));
  }

  void flush() {
    queue.flush(FLUSH_MILLIS);
  }
}
