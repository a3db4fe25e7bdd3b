package com.invaract.enforcement.internal.events;

import com.invaract.contract.Dataset;
import com.invaract.contract.SaveMode;
import com.invaract.enforcement.internal.staging.StagedVerifier;
import com.invaract.enforcement.spi.Settings;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.WriteEvent.Column;
import com.invaract.verification.notification.WriteEvent.RuntimeViolation;
import com.invaract.verification.notification.spi.delivery.SafeSink;
import com.invaract.verification.spi.Explanation;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.declared.Declarations;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes an event for each completed write, to sinks that may be added at any time. */
public final class WriteEvents {
  private static final Logger LOG = LoggerFactory.getLogger("com.invaract.Invaract");

  private final EventPublisher events;
  private final Optional<StagedVerifier> contract;
  private final Optional<Declarations> declared;
  private final Map<String, Object> metadata;
  private final List<NotificationSink> sinks = new CopyOnWriteArrayList<>();

  public WriteEvents(EventPublisher events, Optional<StagedVerifier> contract, Settings settings) {
    this.events = events;
    this.contract = contract;
    this.declared = contract.map(each -> each.live().declarations());
    this.metadata =
        declared
            .map(all -> all.contract().extensions())
            .orElseGet(() -> Map.copyOf(settings.get(Settings.Group.CONTRACT_METADATA)));
  }

  public synchronized void add(NotificationSink sink) {
    NotificationSink safe = SafeSink.around(sink);
    if (!sinks.contains(safe)) {
      sinks.add(safe);
    }
  }

  public List<NotificationSink> sinks() {
    return List.copyOf(sinks);
  }

  /** Notes what each write reads and changes, if an event will tell of it. */
  public void expect(StatementFacts facts) {
    if (!sinks.isEmpty() || (declared.isPresent() && events.sink().isPresent())) {
      events.links().note(facts, contract);
    }
  }

  public void publish(WriteId write, WriteMetrics metrics) {
    DatasetRef dataset = write.dataset();
    Optional<Dataset> output =
        declared.flatMap(all -> all.output(dataset)).map(match -> match.first());
    boolean appends =
        write.mayBeAppend() && output.filter(o -> o.saveMode() == SaveMode.APPEND).isPresent();
    boolean inPlace = write.operation().changesRowsInPlace();
    WriteEvent event =
        new WriteEvent(
            events.timestamp(),
            events.job(),
            metadata,
            declared.map(all -> all.contract().reference()).orElse(null),
            dataset.location(),
            dataset.format(),
            inPlace ? null : appends ? SaveMode.APPEND : write.saveMode(),
            inPlace ? write.operation().toString() : null,
            write.schema().stream()
                .map(c -> new Column(c.name(), c.type().toString(), c.nullable()))
                .toList(),
            write.partitionColumns(),
            dataset.catalog(),
            output.map(Dataset::type).orElse(null),
            metrics.durationMs(),
            metrics.rows(),
            metrics.bytes(),
            metrics.files(),
            metrics.deltaVersion(),
            metrics.icebergSnapshotId(),
            metrics.badRows(),
            events.contractDigest(),
            events.links().of(write.statement(), dataset),
            metrics.quarantinedRows());
    for (RuntimeViolation broken : metrics.badRows()) {
      String field = broken.field().isEmpty() ? "" : " of '" + broken.field() + "'";
      String line =
          "%s was written although %d rows break %s%s, which only warns or has a tolerance"
              .formatted(dataset.location(), broken.rowCount(), broken.constraint(), field);
      LOG.warn("{}", Explanation.oneLine(line));
    }
    Long quarantined = metrics.quarantinedRows();
    if (quarantined != null && quarantined > 0) {
      String location = Explanation.oneLine(dataset.location());
      LOG.warn("{} rows for {} went to its quarantine", quarantined, location);
    }
    sinks.forEach(sink -> sink.publish(event));
    events.listener().ifPresent(listener -> listener.completed(write, metrics));
  }

  /** Waits for each sink but the run's own, which the run flushes itself. */
  public synchronized void end() {
    events.sink().ifPresent(sinks::remove);
    sinks.forEach(sink -> sink.flush(EventPublisher.FLUSH_MILLIS));
    sinks.clear();
  }
}
