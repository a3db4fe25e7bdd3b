package com.invaract.enforcement.spi;

import java.net.ConnectException;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for an internal error where it is logged or attached. It has the error's class and
 * stack trace, but not its message, in which engines, drivers and the JDK quote plans and values.
 */
public final class RedactedCause extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_CAUSES = 10;

  /** The name of an error condition, with which a message may start. */
  private static final Pattern CONDITION = Pattern.compile("\\[[A-Z_.]+]");

  private RedactedCause(Throwable failure, @Nullable Throwable cause) {
    super(describe(failure), cause);
    setStackTrace(failure.getStackTrace());
  }

  /** The failure itself, if neither it nor a cause may quote anything. */
  public static Throwable of(Throwable failure) {
    return of(failure, MOST_CAUSES);
  }

  private static Throwable of(Throwable failure, int causesLeft) {
    Throwable cause = failure.getCause();
    Throwable shown = cause == null || causesLeft == 0 ? null : of(cause, causesLeft - 1);
    boolean isSafe =
        shown == cause && failure.getSuppressed().length == 0 && quotesNothing(failure);
    return isSafe ? failure : new RedactedCause(failure, shown);
  }

  private static String describe(Throwable failure) {
    String name = failure.getClass().getName();
    if (quotesNothing(failure)) {
      return failure.toString();
    }
    Matcher condition = CONDITION.matcher(String.valueOf(failure.getMessage()));
    return condition.lookingAt() ? name + ": " + condition.group() : name;
  }

  /** Whether the message is safe: it names only a class or host, or Invaract or a rule wrote it. */
  private static boolean quotesNothing(Throwable failure) {
    StackTraceElement[] stack = failure.getStackTrace();
    return failure.getMessage() == null
        || failure instanceof LinkageError
        || failure instanceof UnknownHostException
        || failure instanceof ConnectException
        || (stack.length > 0
            && stack[0].getClassName().startsWith("com.invaract.")
            && !failure.getMessage().equals(String.valueOf(failure.getCause())))
        || Arrays.stream(stack)
            .anyMatch(frame -> frame.getClassName().endsWith(".rules.CustomRule"));
  }
}
