package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.LineFile;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.delivery.SinkLoader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends each event to a local file as one line of JSON. Processes may share the file. */
public final class FileNotificationSink implements NotificationSink {
  private volatile @Nullable LineFile file;

  @Override
  public void configure(Map<String, String> properties) {
    SinkSettings settings = new SinkSettings(properties);
    settings.refuseOthers(List.of("path"));
    file =
        LineFile.at(
            "path", settings.required("path"), "; a URI needs the sink " + SinkLoader.HADOOP_SINK);
  }

  @Override
  public void publish(NotificationEvent event) {
    SinkSettings.configured(file).append(event.toJson());
  }
}
