package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.delivery.SafeSink;
import com.invaract.verification.notification.spi.delivery.SinkLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends each event to several sinks, each of which may take only some statuses. */
public final class FanOutNotificationSink implements NotificationSink {
  private static final String SINKS = "sinks";
  private static final List<String> STATUSES =
      Stream.<Enum<?>>concat(
              Stream.of(ContractValidationEvent.Status.values()),
              Stream.of(ContractInferenceEvent.Status.values()))
          .map(Enum::name)
          .toList();

  private record Target(NotificationSink sink, List<String> statuses) {}

  private volatile @Nullable List<Target> targets;

  @Override
  public void configure(Map<String, String> properties) {
    SinkSettings settings = new SinkSettings(properties);
    if (!settings.has(SINKS)) {
      settings.refuseNearMisses(List.of(SINKS));
    }
    List<String> names = settings.list(SINKS);
    if (Set.copyOf(names).size() < names.size()) {
      throw new BadSettingException(SINKS, "lists a name twice");
    }
    List<String> known = new ArrayList<>(List.of(SINKS));
    names.forEach(
        name -> known.addAll(List.of(name + ".class", name + ".statuses", name + ".property.")));
    settings.refuseOthers(known);
    targets = names.stream().map(name -> target(settings, name)).toList();
  }

  @Override
  public void publish(NotificationEvent event) {
    Optional<String> status = status(event);
    for (Target target : SinkSettings.configured(targets)) {
      if (status.isEmpty() || target.statuses().contains(status.get())) {
        target.sink().publish(event);
      }
    }
  }

  /** Flushes the targets side by side, so that one that is down uses up no other's time. */
  @Override
  public void flush(long timeoutMs) {
    CompletableFuture<?>[] flushes =
        SinkSettings.configured(targets).stream()
            .map(
                target ->
                    CompletableFuture.runAsync(
                        () -> target.sink().flush(timeoutMs), FanOutNotificationSink::start))
            .toArray(CompletableFuture<?>[]::new);
    CompletableFuture.allOf(flushes).join();
  }

  private static void start(Runnable flush) {
    Thread thread = new Thread(flush, "invaract-events-flush");
    thread.setDaemon(true);
    thread.start();
  }

  private static Target target(SinkSettings settings, String name) {
    String key = name + ".statuses";
    List<String> statuses =
        settings.has(key)
            ? settings.list(key).stream().map(status -> knownStatus(key, status)).toList()
            : STATUSES;
    return new Target(
        SafeSink.around(SinkLoader.load(settings, name + ".class", name + ".property.")), statuses);
  }

  private static String knownStatus(String key, String typed) {
    String status = typed.toUpperCase(Locale.ROOT);
    if (!STATUSES.contains(status)) {
      throw new BadSettingException(
          key, "lists '" + typed + "', which is none of " + String.join(", ", STATUSES));
    }
    return status;
  }

  private static Optional<String> status(NotificationEvent event) {
    if (event instanceof ContractValidationEvent validation) {
      return Optional.of(validation.status().name());
    }
    return event instanceof ContractInferenceEvent inference
        ? Optional.of(inference.status().name())
        : Optional.empty();
  }
}
