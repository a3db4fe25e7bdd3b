package com.invaract.verification.notification.spi;

import com.invaract.contract.spi.url.SafeUrls;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Puts a sink's failure into one line that is safe to log. */
public final class FailureMessages {
  private static final int MAX_CAUSES = 5;
  private static final int SHORTEST_SECRET = 4;
  private static final String HIDDEN = "***";
  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i)secret|passw|token|credential|authorization|jaas|key$|^header\\.");

  private FailureMessages() {}

  public static String describe(Throwable failure) {
    return describe(failure, List.of());
  }

  /** The chain of causes, without {@code secrets} or the credentials and query of any URL. */
  public static String describe(Throwable failure, List<String> secrets) {
    StringJoiner chain = new StringJoiner(", caused by ");
    Throwable cause = failure;
    for (int i = 0; cause != null && i < MAX_CAUSES; i++, cause = cause.getCause()) {
      String message = cause.getMessage();
      chain.add(cause.getClass().getSimpleName() + (message == null ? "" : ": " + message));
    }
    return redact(chain.toString(), secrets);
  }

  /** {@code text} on one line, without {@code secrets} or the credentials and query of any URL. */
  public static String redact(String text, List<String> secrets) {
    String safe = text;
    for (String secret : secrets) {
      safe = safe.replace(secret, HIDDEN);
    }
    return SafeUrls.inText(safe).replaceAll("\\R", " ");
  }

  /**
   * The values whose keys suggest a secret. Each word counts too, as an error may quote only one.
   */
  public static List<String> secretsOf(Map<String, String> properties) {
    return properties.entrySet().stream()
        .filter(entry -> SECRET_KEY.matcher(entry.getKey()).find())
        .flatMap(
            entry ->
                Stream.concat(
                    Stream.of(entry.getValue()),
                    Arrays.stream(entry.getValue().split("[\\s=;\"']+"))))
        .filter(secret -> secret.length() >= SHORTEST_SECRET)
        .sorted(Comparator.comparingInt(String::length).reversed())
        .toList();
  }
}
