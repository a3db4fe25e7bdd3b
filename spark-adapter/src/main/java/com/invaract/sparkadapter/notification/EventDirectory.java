package com.invaract.sparkadapter.notification;

import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.spi.BadSettingException;
import com.invaract.verification.notification.spi.EventDestination;
import com.invaract.verification.notification.spi.FailureMessages;
import com.invaract.verification.notification.spi.SinkSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkEnv;
import org.apache.spark.deploy.SparkHadoopUtil;

/** A directory that holds one file an event, named by time, type and id. */
final class EventDirectory implements EventDestination<NotificationEvent> {
  /** Here an object appears whole when it is closed, and a rename needs the right to delete. */
  private static final Set<String> OBJECT_STORES =
      Set.of("s3", "s3a", "s3n", "gs", "oss", "cos", "cosn");

  private final Path directory;
  private final Configuration conf;

  /** The job's user. A shutdown hook runs as the one who logged in, who differs under a proxy. */
  private final UserGroupInformation user;

  private EventDirectory(Path directory, Configuration conf) throws IOException {
    this.user = UserGroupInformation.getCurrentUser();
    this.directory = directory;
    this.conf = conf;
  }

  static EventDirectory of(SinkSettings settings) {
    SparkEnv spark = SparkEnv.get();
    Configuration conf =
        spark == null ? new Configuration() : SparkHadoopUtil.get().newConfiguration(spark.conf());
    settings.under("hadoop.").forEach(conf::set);
    // Hadoop's own shutdown hook must not close the file system under the last events.
    conf.setBoolean("fs.automatic.close", false);
    String path = settings.required("path");
    try {
      Path directory = new Path(path);
      String scheme = directory.toUri().getScheme();
      if (scheme != null) {
        FileSystem.getFileSystemClass(scheme, conf);
      }
      return new EventDirectory(directory, conf);
    } catch (IOException | RuntimeException | LinkageError e) {
      throw new BadSettingException(
          "path",
          "is not on a file system that this job has: "
              + FailureMessages.describe(e, settings.secrets()));
    }
  }

  @Override
  public String name() {
    return FailureMessages.redact(directory.toString(), List.of());
  }

  @Override
  public Connection<NotificationEvent> open() throws IOException, InterruptedException {
    // The cached instance is the job's: it has other settings, and is not ours to close.
    PrivilegedExceptionAction<FileSystem> open =
        () -> FileSystem.newInstance(directory.toUri(), conf);
    FileSystem opened = user.doAs(open);
    FileSystem withoutChecksums = opened instanceof LocalFileSystem local ? local.getRaw() : opened;
    return new Connection<>() {
      @Override
      public SendResult send(NotificationEvent event) throws IOException {
        save(withoutChecksums, event);
        return SendResult.DELIVERED;
      }

      @Override
      public void close() throws IOException {
        opened.close();
      }
    };
  }

  private void save(FileSystem fs, NotificationEvent event) throws IOException {
    Path file =
        new Path(
            directory,
            event.timestamp() + "-" + event.eventType() + "-" + event.eventId() + ".json");
    if (OBJECT_STORES.contains(fs.getUri().getScheme())) {
      write(fs, file, event);
      return;
    }
    // Hadoop's readers skip a name that starts with a dot, so none sees half an event.
    Path partial = new Path(directory, "." + UUID.randomUUID() + ".tmp");
    write(fs, partial, event);
    if (!fs.rename(partial, file)) {
      fs.delete(partial, false);
      if (!fs.exists(file)) {
        throw new IOException("could not rename a file to " + file);
      }
    }
  }

  private static void write(FileSystem fs, Path file, NotificationEvent event) throws IOException {
    try (OutputStream out = fs.create(file, true)) {
      out.write((event.toJson() + "\n").getBytes(StandardCharsets.UTF_8));
    }
  }
}
