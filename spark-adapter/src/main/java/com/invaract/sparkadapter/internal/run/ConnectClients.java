package com.invaract.sparkadapter.internal.run;

import com.invaract.verification.Violation;
import com.invaract.verification.internal.Explanation;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Spark Connect cuts a long error message, and a rejection's findings are at its end. */
final class ConnectClients {
  private static final int LONGEST_MESSAGE = 2048;

  private ConnectClients() {}

  /** The message; or its headline and findings alone, if a client would lose the findings. */
  static String fit(String message, List<Violation> violations) {
    if (message.length() <= LONGEST_MESSAGE
        || !Thread.currentThread().getName().startsWith("SparkConnectExecuteThread")) {
      return message;
    }
    LoggerFactory.getLogger("com.invaract.Invaract").warn("{}", message);
    return Explanation.of(message.substring(0, message.indexOf('\n')), violations);
  }
}
