package com.invaract.sparkadapter.internal.guard;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * A shortcut for a pattern that is only a row of characters and classes with counts, as the
 * patterns of most codes are. It accepts a value from its bytes, without decoding it. It never
 * backtracks, so a value that it doesn't accept may still match.
 */
final class AsciiShape {
  private static final String ESCAPE = "\\\\[dDsSwW\\p{Punct}]";
  private static final Pattern RUN =
      Pattern.compile(
          "([\\w .,:;/@#%%&=<>!~'\"-]|%s|\\[\\^?+(?:[^\\[\\]\\\\&]|%s)++])(?:([?*+])|\\{(\\d{1,6})(,(\\d{1,6})?)?})?"
              .formatted(ESCAPE, ESCAPE));

  /** From {@code least} to {@code most} bytes, each of which is allowed. */
  private record Run(AllowedBytes allowed, int least, int most) {}

  private static final class AllowedBytes {
    final boolean[] has = new boolean[256];

    AllowedBytes(String atom) {
      Pattern one = Pattern.compile(atom);
      for (char ascii = 0; ascii < 128; ascii++) {
        has[ascii] = one.matcher(String.valueOf(ascii)).matches();
      }
    }
  }

  private final Run[] runs;
  private final boolean toTheEnd;

  private AsciiShape(List<Run> runs, boolean toTheEnd) {
    this.runs = runs.toArray(Run[]::new);
    this.toTheEnd = toTheEnd;
  }

  /** Empty for a valid pattern of any other form. */
  static Optional<AsciiShape> of(String regex) {
    List<Run> runs = new ArrayList<>();
    Matcher run = RUN.matcher(regex);
    int at = regex.startsWith("^") ? 1 : 0;
    for (; run.region(at, regex.length()).lookingAt(); at = run.end()) {
      int least = 1;
      int most = 1;
      if (run.group(2) != null) {
        least = run.group(2).equals("+") ? 1 : 0;
        most = run.group(2).equals("?") ? 1 : Integer.MAX_VALUE;
      } else if (run.group(3) != null) {
        least = Integer.parseInt(run.group(3));
        int open = run.group(4) == null ? least : Integer.MAX_VALUE;
        most = run.group(5) == null ? open : Integer.parseInt(run.group(5));
      }
      runs.add(new Run(new AllowedBytes(run.group(1)), least, most));
    }
    String rest = regex.substring(at);
    return List.of("", "$", "\\z").contains(rest)
        ? Optional.of(new AsciiShape(runs, !rest.isEmpty()))
        : Optional.empty();
  }

  boolean accepts(UTF8String text) {
    Object base = text.getBaseObject();
    long offset = text.getBaseOffset();
    int size = text.numBytes();
    int at = 0;
    for (Run run : runs) {
      boolean[] allowed = run.allowed().has;
      int start = at;
      int end = start + Math.min(run.most(), size - start);
      while (at < end && allowed[Platform.getByte(base, offset + at) & 0xff]) {
        at++;
      }
      if (at - start < run.least()) {
        return false;
      }
    }
    return !toTheEnd || at == size;
  }
}
