package com.invaract.verification.notification;

import com.invaract.contract.InvalidFileException;
import com.invaract.contract.Position;
import com.invaract.contract.Problem;
import com.invaract.verification.notification.internal.BadSettingException;
import com.invaract.verification.notification.internal.SinkSettings;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** What a {@code notify.properties} file says. */
public final class NotificationConfig {
  private static final String ENABLED = "sink.enabled";

  private final String fileName;
  private final Map<String, String> entries;
  private final boolean enabled;

  private NotificationConfig(Map<String, String> entries, String fileName) {
    this.fileName = fileName;
    this.entries = Map.copyOf(entries);
    try {
      this.enabled = isEnabled(settings());
    } catch (BadSettingException e) {
      throw invalid(e);
    }
  }

  /**
   * Reads a local file.
   *
   * @throws InvalidFileException if it can't be read or is not a sink configuration
   */
  public static NotificationConfig load(Path file) {
    try {
      return parse(Files.readString(file), file.toString());
    } catch (IOException e) {
      throw new InvalidFileException(
          List.of(Problem.error(new Position(file.toString(), 0), "can't be read: " + e)));
    }
  }

  /**
   * Reads the text of a file that errors will call {@code fileName}.
   *
   * @throws InvalidFileException if it is not a sink configuration
   */
  public static NotificationConfig parse(String text, String fileName) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Map<String, String> entries = new HashMap<>();
    properties
        .stringPropertyNames()
        .forEach(key -> entries.put(key, properties.getProperty(key).strip()));
    return new NotificationConfig(entries, fileName);
  }

  /** Takes the keys of a file from a map. */
  public static NotificationConfig of(Map<String, String> entries) {
    return new NotificationConfig(entries, "");
  }

  public boolean enabled() {
    return enabled;
  }

  SinkSettings settings() {
    return new SinkSettings(entries);
  }

  InvalidFileException invalid(BadSettingException fault) {
    return new InvalidFileException(
        List.of(Problem.error(new Position(fileName, 0), fault.getMessage())));
  }

  private static boolean isEnabled(SinkSettings settings) {
    Optional<String> value = settings.optional(ENABLED);
    if (value.isEmpty()) {
      // A misspelt switch must not read as "off".
      settings.refuseNearMisses(List.of(ENABLED));
      if (settings.has(ENABLED)) {
        throw new BadSettingException(ENABLED, "must be true or false, but is empty");
      }
      return false;
    }
    return switch (value.get().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default ->
          throw new BadSettingException(
              ENABLED, "must be true or false, not '" + value.get() + "'");
    };
  }
}
