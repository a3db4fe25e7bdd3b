package com.invaract.sparkadapter.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Finds a regular expression in Spark's strings, for one thread. Most patterns in contracts are a
 * row of character classes, such as {@code ^[A-Z]{3}-\d+$}. For those, one greedy scan of the bytes
 * confirms most good values. It can only say yes: all else is left to {@link Matcher}.
 */
public final class Finder {
  private static final int ASCII = 128;

  /** One character, class or escape that stands for one, then a greedy quantifier. */
  private static final Pattern RUN =
      Pattern.compile(
          """
          ( \\[ \\^? (?: [^\\[\\]\\\\] | \\\\[dDwWsS\\p{Punct}] )++ ]
          | \\\\[dDwWsS\\p{Punct}]
          | [\\p{Print}&&[^\\\\\\[\\](){}|?*+^$]] )
          (?: ([?*+]) | \\{ (\\d{1,9}) (,(\\d{1,9})?)? } )?
          """,
          Pattern.COMMENTS);

  /** Between {@code min} and {@code max} bytes that the class has. */
  private static final class Run {
    final boolean[] has = new boolean[256];
    final int min;
    final int max;

    Run(Matcher run) {
      Pattern one = Pattern.compile(run.group(1));
      for (char c = 0; c < ASCII; c++) {
        has[c] = one.matcher(String.valueOf(c)).matches();
      }
      String sign = run.group(2);
      if (sign != null) {
        min = sign.equals("+") ? 1 : 0;
        max = sign.equals("?") ? 1 : Integer.MAX_VALUE;
      } else {
        min = run.group(3) == null ? 1 : Integer.parseInt(run.group(3));
        max =
            run.group(4) == null
                ? min
                : run.group(5) == null ? Integer.MAX_VALUE : Integer.parseInt(run.group(5));
      }
    }
  }

  private final Matcher matcher;
  private final Run @Nullable [] runs;
  private final boolean toEnd;

  public Finder(String regex) {
    matcher = Pattern.compile(regex).matcher("");
    List<Run> found = new ArrayList<>();
    Matcher run = RUN.matcher(regex);
    int at = regex.startsWith("^") ? 1 : 0;
    for (; run.region(at, regex.length()).lookingAt(); at = run.end()) {
      found.add(new Run(run));
    }
    toEnd = regex.substring(at).equals("$");
    runs = toEnd || at == regex.length() ? found.toArray(Run[]::new) : null;
  }

  public boolean finds(UTF8String text) {
    return scans(text) || matcher.reset(text.toString()).find();
  }

  /** Whether the scan alone shows that the pattern is found. */
  boolean scans(UTF8String text) {
    if (runs == null) {
      return false;
    }
    Object base = text.getBaseObject();
    long offset = text.getBaseOffset();
    int size = text.numBytes();
    int at = 0;
    for (Run run : runs) {
      int start = at;
      int end = at + Math.min(run.max, size - at);
      while (at < end && run.has[Platform.getByte(base, offset + at) & 0xff]) {
        at++;
      }
      if (at - start < run.min) {
        return false;
      }
    }
    return !toEnd || at == size;
  }
}
