package com.invaract.verification.notification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.InvalidFileException;
import com.invaract.verification.notification.spi.delivery.SafeSink;
import com.invaract.verification.notification.testing.EventSchema;
import com.invaract.verification.notification.testing.Events;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NotificationConfigTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "sink.class=no.such.Sink",
        "sink.enabled = FALSE \nsink.class=no.such.Sink\nanything=else"
      })
  void isOffUnlessEnabled(String text) {
    assertThat(NotificationSinkFactory.create(NotificationConfig.parse(text, "notify.properties")))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      sink.enabled=ture                            | sink.enabled must be true or false, not 'ture'
      sink.enabled=                                | sink.enabled must be true or false
      sink.enable=true                             | did you mean sink.enabled?
      sink.enabled=true                            | sink.class is required
      sink.enabled=true;sink.clas=a.B              | did you mean sink.class?
      sink.enabled=true;sink.properties.path=x     | did you mean sink.property.path?
      sink.enabled=true;sink.class=no.such.Sink    | sink.class names no.such.Sink, which is not on the class path
      sink.enabled=true;sink.class=java.lang.String | does not implement
      sink.enabled=true;sink.class=FileNotificationSync | did you mean com.invaract.verification.notification.FileNotificationSink?
      """)
  void refusesABadFile(String lines, String message) {
    assertRefused(lines.replace(';', '\n'), message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      File        |                                       | sink.property.path is required
      File        | pth=x                                 | sink.property.pth is not a known key; did you mean sink.property.path?
      File        | path=s3a://key:hunter2@bucket/events  | HadoopFsNotificationSink
      File        | path='/tmp/events'                    | sink.property.path is in quotes
      Logging     | level=debug                           | sink.property.level is not a known key; this sink takes none
      Summarizing |                                       | public constructor without arguments
      kafka.Kafka |                                       | add the invaract-notification-kafka jar
      Http        |                                       | sink.property.url is required
      Http        | url=ftp://etl:hunter2@localhost       | sink.property.url must start with http://
      Http        | url=http://etl:hunter2 x@localhost    | sink.property.url is not a valid URL
      Http        | url=http://etl:hunter2@localhost:70000 | sink.property.url has a port above
      Http        | $URL;timeoutMs=5s                     | sink.property.timeoutMs must be a whole number of at least 1, not '5s'
      Http        | $URL;retry.maxAttempts=0              | sink.property.retry.maxAttempts must be a whole number of at least 1
      Http        | $URL;retry.backoffMultiplier=NaN      | sink.property.retry.backoffMultiplier must be a number
      Http        | $URL;retry.maxAtempts=2               | did you mean sink.property.retry.maxAttempts?
      Http        | $URL;headers.X-Key=hunter2            | did you mean sink.property.header.X-Key?
      Http        | $URL;header.X(Key)=hunter2            | sink.property.header.X(Key) is not a header name
      Http        | $URL;header.Host=hunter2              | sink.property.header.Host is not a header name
      Http        | $URL;header.X-Key=hunter2\\nX-B: c    | sink.property.header.X-Key gives a header value that is not printable
      Http        | $URL;bearerTokenEnv=INVARACT_UNSET    | variable INVARACT_UNSET, which is not set
      Http        | $URL;bearerTokenEnv=hunter2           | it takes the variable's name, not the token
      Http        | $URL;bearerTokenEnv=A;header.authorization=hunter2 | both set the Authorization header
      Http        | $URL;deadLetter.path=s3a://bucket/x   | sink.property.deadLetter.class is required when the path has a scheme
      Http        | $URL;deadLetter.pth=x                 | did you mean sink.property.deadLetter.path?
      Http        | $URL;deadletter.path=x                | did you mean sink.property.deadLetter.path?
      Http        | $URL;deadLetter.class=no.Such         | sink.property.deadLetter.class names no.Such
      FanOut      |                                       | sink.property.sinks is required
      FanOut      | sinks=a,a                             | sink.property.sinks lists a name twice
      FanOut      | sinks=a                               | sink.property.a.class is required
      FanOut      | sinks=a;a.class=$FILE                 | sink.property.a.property.path is required
      FanOut      | sinks=a;a.class=$FILE;a.statusses=X   | did you mean sink.property.a.statuses?
      FanOut      | sinks=a;a.class=$FILE;a.statuses=FAIL | sink.property.a.statuses lists 'FAIL'
      """)
  void refusesABadProperty(String sink, String properties, String message) {
    String[] lines =
        properties == null
            ? new String[0]
            : properties
                .replace("$URL", "url=http://localhost/")
                .replace("$FILE", FileNotificationSink.class.getName())
                .split(";", -1);
    assertRefused(Sinks.text(sink + "NotificationSink", lines), message);
  }

  @Test
  void hidesASecretThatACustomSinkQuotes() {
    assertRefused(Sinks.text("Sinks$Talkative", "password=hunter2"), "refused its properties");
  }

  @Test
  void namesAFileThatIsMissing() {
    assertThatThrownBy(() -> NotificationConfig.load(dir.resolve("absent.properties")))
        .isInstanceOf(InvalidFileException.class)
        .hasMessageContaining("absent.properties");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsAFileAsWindowsSavesIt(String charset) throws IOException {
    Path events = dir.resolve("events.jsonl");
    String text =
        "\uFEFF" + Sinks.text("FileNotificationSink", "path = " + events).replace("\n", " \t\r\n");
    Path file = Files.writeString(dir.resolve("notify.properties"), text, Charset.forName(charset));
    NotificationSinkFactory.create(NotificationConfig.load(file))
        .orElseThrow()
        .publish(Events.write(1));

    assertThat(EventSchema.idsIn(events)).containsExactly(Events.write(1).eventId());
  }

  @Test
  void findsASinkThatOnlyTheContextClassLoaderHas() throws IOException {
    Path source =
        Files.writeString(
            dir.resolve("Late.java"),
            "import "
                + Sinks.PACKAGE
                + "*; public class Late implements NotificationSink { public void publish(NotificationEvent e) {} }");
    Sinks.compile(source);
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader jars = new URLClassLoader(new URL[] {dir.toUri().toURL()}, original)) {
      Thread.currentThread().setContextClassLoader(jars);
      assertThat(
              SafeSink.unwrap(Sinks.from("sink.enabled=true\nsink.class=Late"))
                  .getClass()
                  .getClassLoader())
          .isSameAs(jars);
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }

  private static void assertRefused(String text, String message) {
    assertThatThrownBy(() -> Sinks.from(text))
        .isInstanceOf(InvalidFileException.class)
        .hasNoCause()
        .hasMessageStartingWith("notify.properties")
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }
}
