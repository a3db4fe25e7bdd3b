package com.invaract.enforcement.internal.openlineage;

import com.invaract.contract.spi.TextFiles;
import com.invaract.enforcement.spi.Engine;
import com.invaract.enforcement.spi.Settings.Text;
import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.CanonicalJson;
import com.invaract.verification.notification.spi.CanonicalJson.Fields;
import com.invaract.verification.notification.spi.EventDestination;
import com.invaract.verification.notification.spi.HttpEndpoint;
import com.invaract.verification.notification.spi.LineFile;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.delivery.DeliveryQueue;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens the way to a collector, or to a file, with the retries and dead letter of the sinks. */
public final class LineageTransport {
  /** In the file that {@code notifyConfig} names, the start of the keys that tune delivery. */
  public static final String PREFIX = "openLineage.";

  private static final int QUEUE_CAPACITY = 1000;
  private static final Pattern NO_PATH = Pattern.compile("(?i)(https?://[^/?#]+)/?(\\?.*)?");
  private static final Map<String, Text> SETTINGS =
      Map.of("url", Text.OPEN_LINEAGE_URL, "bearerTokenEnv", Text.OPEN_LINEAGE_API_KEY_ENV);

  private LineageTransport() {}

  /**
   * Throws an {@code InvalidFileException} that names the setting which can't be used.
   *
   * @param tuning the entries under {@link #PREFIX}, without it
   */
  public static DeliveryQueue<Fields> open(Engine engine, String url, Map<String, String> tuning) {
    Map<String, String> properties = new HashMap<>(tuning);
    Matcher bare = NO_PATH.matcher(url);
    properties.put("url", bare.matches() ? bare.replaceFirst("$1/api/v1/lineage$2") : url);
    engine
        .settings()
        .get(Text.OPEN_LINEAGE_API_KEY_ENV)
        .ifPresent(variable -> properties.put("bearerTokenEnv", variable));
    SinkSettings settings = new SinkSettings(properties);
    try {
      new SinkSettings(tuning).refuseOthers(DeliveryQueue.keysInOrderWith("timeoutMs", "header."));
      if (!LineFile.isFileUri(url) && !url.regionMatches(true, 0, "http", 0, 4)) {
        throw new BadSettingException("url", "must start with http://, https:// or file:");
      }
      EventDestination<Fields> destination =
          LineFile.isFileUri(url)
              ? new FileDestination(LineFile.at("url", url, ""))
              : new HttpEndpoint<>(settings, engine.environment()::get, LineageTransport::line);
      return DeliveryQueue.inOrder(destination, LineageTransport::line, settings, QUEUE_CAPACITY);
    } catch (BadSettingException e) {
      String[] words = String.valueOf(e.getMessage()).split(" ", 2);
      Text setting = SETTINGS.get(words[0]);
      throw TextFiles.fault(
          setting == null ? engine.settings().get(Text.NOTIFY_CONFIG).orElse("") : "",
          0,
          setting == null
              ? e.under(PREFIX).getMessage()
              : engine.settings().spell(setting) + " " + words[1]);
    }
  }

  private static String line(Fields event) {
    return CanonicalJson.oneLine(CanonicalJson.text(event));
  }

  private record FileDestination(LineFile file) implements EventDestination<Fields> {
    @Override
    public String name() {
      return file.path().toString();
    }

    @Override
    public Connection<Fields> open() {
      return event -> {
        file.append(line(event));
        return SendResult.DELIVERED;
      };
    }
  }
}
