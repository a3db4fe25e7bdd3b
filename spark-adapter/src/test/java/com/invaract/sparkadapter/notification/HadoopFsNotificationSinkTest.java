package com.invaract.sparkadapter.notification;

import static com.invaract.verification.notification.testing.Conditions.PATIENCE_MS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.verification.notification.HttpNotificationSink;
import com.invaract.verification.notification.NotificationConfig;
import com.invaract.verification.notification.NotificationSink;
import com.invaract.verification.notification.NotificationSinkFactory;
import com.invaract.verification.notification.testing.Conditions;
import com.invaract.verification.notification.testing.EventDocs;
import com.invaract.verification.notification.testing.EventSchema;
import com.invaract.verification.notification.testing.Events;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HadoopFsNotificationSinkTest {
  private static final String HADOOP = HadoopFsNotificationSink.class.getName();

  @TempDir Path dir;

  /** A store that only the sink's own settings name, and whose user may not rename. */
  public static final class Bucket extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("gs:///");
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      throw new IOException("access denied");
    }
  }

  /** Like HDFS's client, it serves nobody once it is closed. */
  public static final class Closable extends RawLocalFileSystem {
    static final Set<String> USERS = ConcurrentHashMap.newKeySet();

    private volatile boolean closed;

    public Closable() throws IOException {
      USERS.add(UserGroupInformation.getCurrentUser().getUserName());
    }

    @Override
    public URI getUri() {
      return URI.create("closable:///");
    }

    @Override
    public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to)
        throws IOException {
      if (closed) {
        throw new IOException("Filesystem closed");
      }
      return super.rename(from, to);
    }

    @Override
    public void close() {
      closed = true;
    }
  }

  @Test
  void reopensAFileSystemThatSparkClosedForAProxyUser() throws Exception {
    UserGroupInformation proxy = UserGroupInformation.createRemoteUser("etl");
    PrivilegedAction<NotificationSink> start =
        () ->
            sink(
                HADOOP,
                "path=closable://" + dir,
                "hadoop.fs.closable.impl=" + Closable.class.getName(),
                "retry.initialBackoffMs=1");
    NotificationSink sink = proxy.doAs(start);
    sink.publish(Events.write(1));
    Conditions.eventually(() -> savedFiles() == 1);
    FileSystem.closeAllForUGI(proxy);
    Events.writes(6).forEach(sink::publish);
    sink.flush(PATIENCE_MS);

    assertThat(savedFiles()).isEqualTo(6);
    assertThat(Closable.USERS).containsExactly("etl");
  }

  private int savedFiles() {
    return dir.toFile().list((folder, name) -> name.endsWith(".json")).length;
  }

  @Test
  void savesEachEventOnceAsItsOwnFile() throws IOException {
    NotificationSink sink = sink(HADOOP, "path=" + dir.resolve("new").toUri());
    for (int delivery = 0; delivery < 2; delivery++) {
      Events.all().forEach(sink::publish);
      sink.flush(PATIENCE_MS);
    }
    assertThat(idsUnder(dir.resolve("new")))
        .containsExactlyInAnyOrderElementsOf(Events.idsOf(Events.all()));
  }

  @Test
  void writesStraightToAnObjectStoreThatItsSettingsName() throws IOException {
    NotificationSink sink =
        sink(HADOOP, "path=gs://" + dir, "hadoop.fs.gs.impl=" + Bucket.class.getName());
    sink.publish(Events.write(1));
    sink.flush(PATIENCE_MS);

    assertThat(idsUnder(dir)).containsExactly(Events.write(1).eventId());
  }

  @Test
  void servesAsAnotherSinksDeadLetter() throws IOException {
    NotificationSink sink =
        sink(
            HttpNotificationSink.class.getName(),
            "url=http://127.0.0.1:" + Conditions.closedPort(),
            "retry.maxAttempts=100",
            "deadLetter.class=" + HADOOP,
            "deadLetter.path=gs://" + dir,
            "deadLetter.hadoop.fs.gs.impl=" + Bucket.class.getName());
    Events.writes(5).forEach(sink::publish);
    sink.flush(0);

    assertThat(idsUnder(dir)).containsExactlyInAnyOrderElementsOf(Events.idsOf(Events.writes(5)));
  }

  @Test
  void whatItCannotSaveGoesToItsOwnDeadLetter() throws IOException {
    Path notADirectory = Files.createFile(dir.resolve("file"));
    NotificationSink sink =
        sink(
            HADOOP,
            "path=" + notADirectory.toUri(),
            "retry.initialBackoffMs=1",
            "deadLetter.path=" + dir.resolve("dead"));
    sink.publish(Events.write(1));
    sink.flush(PATIENCE_MS);

    assertThat(EventSchema.idsIn(dir.resolve("dead"))).containsExactly(Events.write(1).eventId());
  }

  @ParameterizedTest
  @CsvSource({
    "path=nosuch://key:hunter2@bucket/events, sink.property.path is not on a file system",
    "hadop.fs.secret=hunter2, did you mean sink.property.hadoop.fs.secret?"
  })
  void aBadSettingIsNamed(String property, String message) {
    assertThatThrownBy(() -> sink(HADOOP, property))
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theDocumentedConfigurationsBuild() throws IOException {
    EventDocs.assertConfigurationsBuild(text -> text.contains("HadoopFs"));
  }

  private static NotificationSink sink(String sinkClass, String... properties) {
    String text =
        "sink.enabled=true\nsink.class="
            + sinkClass
            + "\nsink.property."
            + String.join("\nsink.property.", properties);
    return NotificationSinkFactory.create(NotificationConfig.parse(text, "notify.properties"))
        .orElseThrow();
  }

  private static List<String> idsUnder(Path directory) throws IOException {
    List<String> ids = new ArrayList<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        ids.addAll(EventSchema.idsIn(file));
      }
    }
    return ids;
  }
}
