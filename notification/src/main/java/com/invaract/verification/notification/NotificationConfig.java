package com.invaract.verification.notification;

import com.invaract.contract.InvalidFileException;
import com.invaract.contract.spi.PropertiesFiles;
import com.invaract.contract.spi.TextFiles;
import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.SinkSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a {@code notify.properties} file says. */
public final class NotificationConfig {
  private static final Logger LOG = LoggerFactory.getLogger(NotificationConfig.class);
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
    return parse(TextFiles.read(TextFiles.LOCAL, file.toString()), file.toString());
  }

  /**
   * Reads the text of a file that errors will call {@code fileName}.
   *
   * @throws InvalidFileException if it is not a sink configuration
   */
  public static NotificationConfig parse(String text, String fileName) {
    return new NotificationConfig(PropertiesFiles.parse(text, fileName), fileName);
  }

  /** Takes the keys of a file from a map. */
  public static NotificationConfig of(Map<String, String> entries) {
    return new NotificationConfig(entries, "");
  }

  public boolean enabled() {
    return enabled;
  }

  Map<String, String> entries() {
    return entries;
  }

  SinkSettings settings() {
    return new SinkSettings(entries);
  }

  InvalidFileException invalid(BadSettingException fault) {
    return TextFiles.fault(fileName, 0, fault.getMessage());
  }

  private static boolean isEnabled(SinkSettings settings) {
    if (!settings.has(ENABLED)) {
      // A misspelt or forgotten switch must not quietly read as "off".
      settings.refuseNearMisses(List.of(ENABLED));
      LOG.warn("No events will be published: the sink configuration lacks {}=true", ENABLED);
      return false;
    }
    String value = settings.optional(ENABLED).orElse("");
    return switch (value.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default ->
          throw new BadSettingException(ENABLED, "must be true or false, not '" + value + "'");
    };
  }
}
