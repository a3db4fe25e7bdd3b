package com.invaract.contract.spi.url;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the {@code user:password@} in front of a host. People don't escape passwords, so one may
 * hold any character, while an {@code @} may also stand in a path or a property.
 */
final class UserInfo {
  /** A name and a colon, followed by something that can't be a port. */
  static final Pattern NOT_A_PORT =
      Pattern.compile("([^/:;?=@(\\[]*+):(?!(?:\\d++|\\$\\{[^}]*})(?:[/,:;?#\\\\\\]]|$))");

  private UserInfo() {}

  /**
   * The text from its host on.
   *
   * @param pastHost matches text that can only follow the host. An {@code @} after it ends no user
   */
  static String strip(String text, Pattern pastHost) {
    int start = 0;
    for (int at = text.indexOf('@'); at >= 0; at = text.indexOf('@', start)) {
      String before = text.substring(start, at + 1);
      if (pastHost.matcher(before).find() && !NOT_A_PORT.matcher(before).lookingAt()) {
        break;
      }
      start = at + 1;
    }
    return text.substring(start);
  }

  /** Cuts the text at a colon that starts no port, because a password may follow it. */
  static String withoutStrayPassword(String hostAndPath) {
    Matcher stray = NOT_A_PORT.matcher(hostAndPath);
    return stray.lookingAt() && !hostAndPath.startsWith("/", stray.end())
        ? stray.group(1)
        : hostAndPath;
  }
}
