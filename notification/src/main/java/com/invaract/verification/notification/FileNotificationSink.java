package com.invaract.verification.notification;

import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.notification.spi.SinkSettings;
import com.invaract.verification.notification.spi.delivery.SinkLoader;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Appends each event to a local file as one line of JSON. Processes may share the file. */
public final class FileNotificationSink implements NotificationSink {
  private volatile @Nullable Path file;

  @Override
  public void configure(Map<String, String> properties) {
    SinkSettings settings = new SinkSettings(properties);
    settings.refuseOthers(List.of("path"));
    file = localPath(settings.required("path"));
  }

  @Override
  public void publish(NotificationEvent event) {
    Path target = SinkSettings.configured(file);
    // One write to a file opened for appending lands whole, whoever else appends. A stream, unlike
    // a channel, is not closed by an interrupt. Opening it each time follows log rotation.
    byte[] line = (event.toJson() + "\n").getBytes(StandardCharsets.UTF_8);
    try (OutputStream out = open(target)) {
      out.write(line);
    } catch (IOException e) {
      throw new UncheckedIOException("can't append to " + target, e);
    }
  }

  private static OutputStream open(Path file) throws IOException {
    try {
      return new FileOutputStream(file.toFile(), true);
    } catch (FileNotFoundException e) {
      Path directory = file.getParent();
      if (directory == null) {
        throw e;
      }
      Files.createDirectories(directory);
      return new FileOutputStream(file.toFile(), true);
    }
  }

  private static Path localPath(String path) {
    boolean fileUri = path.regionMatches(true, 0, "file:", 0, 5);
    if (!fileUri && SinkLoader.hasScheme(path)) {
      throw new BadSettingException(
          "path", "is not a local file; a URI needs the sink " + SinkLoader.HADOOP_SINK);
    }
    try {
      return fileUri
          ? Path.of(URI.create(path.replace(" ", "%20")))
          : Path.of(path).toAbsolutePath();
    } catch (IllegalArgumentException e) {
      throw new BadSettingException("path", "is not a valid path: " + FailureMessages.describe(e));
    }
  }
}
