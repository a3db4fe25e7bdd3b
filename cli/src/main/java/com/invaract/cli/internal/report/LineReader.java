package com.invaract.cli.internal.report;

import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The lines of a text, in bounded memory however long one is. */
final class LineReader {
  /** The most characters in one event. An event holds one draft, whose limit is 16 MB. */
  static final int LIMIT = 20_000_000;

  private final Reader reader;
  private final char[] buffer = new char[8192];
  private final StringBuilder line = new StringBuilder();
  private int start;
  private int end;
  private int number;
  private boolean afterReturn;

  LineReader(Reader reader) {
    this.reader = reader;
  }

  /** The number of the line last returned, from 1. */
  int number() {
    return number;
  }

  /** The next line, cut just past the limit; null at the end. */
  @Nullable String next() throws IOException {
    line.setLength(0);
    while (start < end || fill()) {
      if (afterReturn && buffer[start] == '\n') {
        start++;
      }
      afterReturn = false;
      int stop = start;
      while (stop < end && buffer[stop] != '\n' && buffer[stop] != '\r') {
        stop++;
      }
      if (line.length() <= LIMIT) {
        line.append(buffer, start, stop - start);
      }
      start = stop + 1;
      if (stop < end) {
        afterReturn = buffer[stop] == '\r';
        return finish();
      }
    }
    return line.isEmpty() ? null : finish();
  }

  private String finish() {
    number++;
    // Files that were joined with `cat` can have a byte order mark on any line.
    return line.substring(!line.isEmpty() && line.charAt(0) == '\uFEFF' ? 1 : 0);
  }

  private boolean fill() throws IOException {
    start = 0;
    end = reader.read(buffer);
    return end > 0;
  }
}
