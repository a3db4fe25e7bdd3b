package com.invaract.cli.internal.report;

import java.util.Arrays;
import java.util.Optional;

/** The events that a report understands, by their {@code eventType}. */
enum EventType {
  CONTRACT_VALIDATION,
  WRITE,
  CONTRACT_INFERENCE,
  DRY_RUN_SUMMARY,
  JOB_SUMMARY;

  static Optional<EventType> named(String name) {
    return Arrays.stream(values()).filter(type -> type.name().equals(name)).findFirst();
  }
}
