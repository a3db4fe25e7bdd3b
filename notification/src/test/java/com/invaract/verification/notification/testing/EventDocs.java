package com.invaract.verification.notification.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.notification.NotificationConfig;
import com.invaract.verification.notification.NotificationSinkFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The examples in docs/events.md. */
public final class EventDocs {
  private EventDocs() {}

  public static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\\R(.*?)```")
        .matcher(Files.readString(Checkout.file("docs/events.md")))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  /** Builds each chosen configuration. That opens nothing, and no event is published. */
  public static void assertConfigurationsBuild(Predicate<String> chosen) throws IOException {
    assertThat(blocks("properties").stream().filter(chosen))
        .isNotEmpty()
        .allSatisfy(
            text -> {
              NotificationConfig config = NotificationConfig.parse(text, "events.md");
              assertThat(NotificationSinkFactory.create(config)).isPresent();
            });
  }
}
