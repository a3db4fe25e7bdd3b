package com.invaract.cli.internal.report;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.invaract.cli.internal.output.OutputText;
import com.invaract.contract.Position;
import java.io.IOException;
import java.io.Reader;
import java.util.function.BiConsumer;

/**
 * Finds the events in one file: one to a line, pretty-printed, in an array, or after the prefix of
 * a log line. Damage costs only the line that it is on.
 */
final class EventScanner {
  /** Receives what a file holds. */
  record Listener(BiConsumer<EventObject, Position> event, BiConsumer<String, Position> skipped) {}

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Limits the failed attempts to parse an event on one line. Each may read the whole line. */
  private static final int RESTARTS = 200;

  private final String file;
  private final Listener listener;
  private final StringBuilder block = new StringBuilder();
  private int blockLine;
  private int blockIndent;

  EventScanner(String file, Listener listener) {
    this.file = file;
    this.listener = listener;
  }

  void scan(Reader reader) throws IOException {
    LineReader lines = new LineReader(reader);
    for (String line; (line = lines.next()) != null; ) {
      if (!line.isBlank()) {
        take(line.strip(), line.length() - line.stripLeading().length(), lines.number());
      }
    }
    endBlock();
  }

  /** A pretty-printed object is a block: a lone brace, then lines that are indented further. */
  private void take(String line, int indent, int number) throws IOException {
    if (!block.isEmpty() && indent > blockIndent) {
      block.append(block.length() <= LineReader.LIMIT ? line : "");
      return;
    }
    boolean closes = !block.isEmpty() && line.startsWith("}");
    block.append(closes ? "}" : "");
    endBlock();
    String text = line.substring(pastSeparators(line, closes ? 1 : 0));
    if (text.equals("{")) {
      block.append(text);
      blockLine = number;
      blockIndent = indent;
    } else if (!text.isEmpty()) {
      read(text, new Position(file, number));
    }
  }

  private void endBlock() throws IOException {
    if (!block.isEmpty()) {
      read(block.toString(), new Position(file, blockLine));
      block.setLength(0);
    }
  }

  private void read(String text, Position position) throws IOException {
    if (text.length() > LineReader.LIMIT) {
      listener
          .skipped()
          .accept(
              "a line of over " + OutputText.number(LineReader.LIMIT) + " characters", position);
      return;
    }
    char[] chars = text.toCharArray();
    boolean foundEvent = false;
    boolean torn = false;
    int failures = 0;
    for (int at = text.indexOf('{'); at >= 0 && failures < RESTARTS; at = text.indexOf('{', at)) {
      try (JsonParser parser = JSON.createParser(chars, at, chars.length - at)) {
        EventObject object = new EventObject(JSON.readTree(parser));
        at += (int) parser.currentLocation().getCharOffset();
        if (!object.text("eventType").isEmpty()) {
          foundEvent = true;
          listener.event().accept(object, position);
        }
      } catch (JsonProcessingException malformed) {
        // A writer that died mid-line leaves half an event in front of the next writer's event.
        torn |= at == 0 || text.contains("\"eventType\"");
        failures++;
        at++;
      }
    }
    if (torn || !foundEvent) {
      listener
          .skipped()
          .accept(
              torn ? "an event that is cut short or damaged" : "a line that is not an event",
              position);
    }
  }

  /** Skips what stands between the objects of an array. */
  private static int pastSeparators(String text, int from) {
    int at = from;
    while (at < text.length() && "[], \t".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }
}
