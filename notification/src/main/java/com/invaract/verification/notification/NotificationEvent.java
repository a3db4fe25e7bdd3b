package com.invaract.verification.notification;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that a sink is told. Its JSON is described by {@code event.schema.json}. */
public sealed interface NotificationEvent
    permits ContractValidationEvent,
        WriteEvent,
        JobSummaryEvent,
        ContractInferenceEvent,
        DryRunSummaryEvent {
  /** Changes only when a field is removed, renamed or given another type. */
  int SCHEMA_VERSION = 1;

  String eventType();

  /** When the event was made, in milliseconds since the epoch. */
  long timestamp();

  /** Null only on a summary of no events. */
  @Nullable JobInfo job();

  /** The contract's {@code extensions}. */
  Map<String, Object> metadata();

  /** The SHA-256 of the canonical JSON without this field. It is the same on every delivery. */
  default String eventId() {
    return EventJson.id(this);
  }

  /** One line, with the keys sorted. */
  default String toJson() {
    return EventJson.line(this);
  }
}
