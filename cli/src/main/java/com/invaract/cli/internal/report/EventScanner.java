package com.invaract.cli.internal.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.invaract.cli.internal.output.Text;
import com.invaract.contract.Position;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the JSON objects in one file: one to a line, pretty-printed, in an array, or after the
 * prefix of a log line. Damage costs only the line that it is on.
 */
final class EventScanner {
  /** Receives what a file holds. */
  interface Listener {
    void object(Json object, Position position);

    void skipped(String why, Position position);
  }

  private static final JsonFactory JSON = new JsonFactory();

  /** More than the objects nested in any torn event that is worth searching. */
  private static final int RESTARTS = 200;

  private static final String TORN = "an event that is cut short or damaged";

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
    Lines lines = new Lines(reader);
    for (String line; (line = lines.next()) != null; ) {
      String text = line.strip();
      if (text.isEmpty()) {
        continue;
      }
      int indent = line.length() - line.stripLeading().length();
      boolean closes = indent == blockIndent && text.startsWith("}");
      if (!block.isEmpty() && (indent > blockIndent || closes)) {
        if (block.length() <= Lines.LIMIT) {
          block.append(text);
        }
        if (closes) {
          endBlock();
        }
        continue;
      }
      endBlock();
      if (text.equals("{")) {
        block.append(text);
        blockLine = lines.number();
        blockIndent = indent;
      } else if (!text.equals("[") && !text.equals("]")) {
        read(text, new Position(file, lines.number()));
      }
    }
    endBlock();
  }

  private void endBlock() throws IOException {
    if (!block.isEmpty()) {
      read(block.toString(), new Position(file, blockLine));
      block.setLength(0);
    }
  }

  private void read(String text, Position position) throws IOException {
    if (text.length() > Lines.LIMIT) {
      listener.skipped("a line of over " + Text.number(Lines.LIMIT) + " characters", position);
      return;
    }
    char[] chars =
        (text.endsWith("},") ? text.substring(0, text.length() - 1) : text).toCharArray();
    List<Json> objects = new ArrayList<>();
    boolean whole = parse(chars, 0, objects);
    if (whole) {
      objects.forEach(object -> listener.object(object, position));
      return;
    }
    // A writer that died mid-line leaves its stump in front of the next writer's event.
    for (int from = 0, tries = 0;
        tries < RESTARTS && !whole && (from = text.indexOf("{\"", from + 1)) > 0;
        tries++) {
      List<Json> rest = new ArrayList<>();
      whole = parse(chars, from, rest) && isEvent(rest.get(0));
      if (whole) {
        objects.addAll(rest);
      }
    }
    objects.stream()
        .filter(EventScanner::isEvent)
        .forEach(object -> listener.object(object, position));
    if (text.startsWith("{") || text.startsWith("[{")) {
      listener.skipped(TORN, position);
    } else if (!whole) {
      listener.skipped(text.contains("\"eventType\"") ? TORN : "not an event", position);
    }
  }

  private static boolean isEvent(Json object) {
    return !object.text("eventType").isEmpty();
  }

  /** Adds the objects that start at {@code from}, and tells whether the rest held nothing else. */
  private static boolean parse(char[] chars, int from, List<Json> objects) throws IOException {
    try (JsonParser parser = JSON.createParser(chars, from, chars.length - from)) {
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        if (token == JsonToken.START_OBJECT) {
          objects.add(Json.read(parser));
        } else if (token.isScalarValue()) {
          return false;
        }
      }
      return true;
    } catch (JsonProcessingException malformed) {
      return false;
    }
  }
}
