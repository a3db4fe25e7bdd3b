package com.invaract.contract.internal.yaml;

import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlNode.Mapping;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.TextFiles;
import com.invaract.contract.spi.url.SafeUrls;
import java.io.IOException;
import java.io.StringReader;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Reads one YAML or JSON document whose root is a mapping. */
public final class YamlReader {
  /** The scanner copies a token at each refill, so a small buffer makes a long one quadratic. */
  private static final int LARGEST_BUFFER = 1 << 20;

  private static final Pattern MISPLACED_NO_BREAK_SPACE = Pattern.compile("(?m)(:|^ *+-?)\\xA0");

  private YamlReader() {}

  /**
   * Faults that leave the rest readable, such as a duplicate key, go to {@code faults}.
   *
   * @throws InvalidFileException when the text is empty, malformed or past a limit
   */
  public static YamlSection read(String text, String location, ProblemCollector faults) {
    // Every position names the file, in findings and events too.
    String fileName = SafeUrls.inText(location);
    YamlNode root = compose(TextFiles.checked(text, fileName), fileName, faults);
    if (root instanceof Mapping mapping) {
      return new YamlSection(mapping, faults);
    }
    throw root.isNull()
        ? TextFiles.fault(fileName, 0, "the file is empty")
        : TextFiles.fault(fileName, root.position().line(), "expected lines of 'key: value'");
  }

  private static YamlNode compose(String text, String fileName, ProblemCollector faults) {
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            .setBufferSize(Math.min(text.length() + 2, LARGEST_BUFFER))
            .build();
    String spaced =
        TabSeparators.separatingAsSpaces(
            text, it -> new ScannerImpl(settings, new StreamReader(settings, withRoomToSpare(it))));
    StreamReader stream = new StreamReader(settings, withRoomToSpare(spaced));
    try {
      return new YamlComposer(new ParserImpl(settings, stream), fileName, faults).document();
    } catch (MarkedYamlEngineException e) {
      throw TextFiles.fault(fileName, line(e.getProblemMark()), explain(e) + noBreakSpace(text));
    } catch (ReaderException e) {
      int line = lineAt(text, Math.max(0, text.indexOf(e.getCodePoint())));
      String character = String.format(Locale.ROOT, "U+%04X", e.getCodePoint());
      throw TextFiles.fault(fileName, line, "the character " + character + " is not allowed");
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw TextFiles.fault(fileName, stream.getLine() + 1, "not valid YAML");
    }
  }

  /** The scanner overruns its buffer when a read fills it and ends inside a surrogate pair. */
  private static StringReader withRoomToSpare(String text) {
    return new StringReader(text) {
      @Override
      public int read(char[] buffer, int offset, int length) throws IOException {
        return super.read(buffer, offset, length > 1 ? length - 1 : length);
      }
    };
  }

  /** Doesn't use the exception's message, because that quotes the line and any password on it. */
  private static String explain(MarkedYamlEngineException e) {
    String problem = e.getProblem();
    if (problem.contains("(TAB)")) {
      return "not valid YAML: a tab can't indent a line; use spaces";
    }
    int start = line(e.getContextMark());
    String context =
        e.getContext() == null || start == 0
            ? ""
            : ", " + e.getContext() + " that starts on line " + start;
    return "not valid YAML: " + Quoted.bare(problem + context) + advice(problem);
  }

  private static String advice(String problem) {
    if (problem.contains("escape")) {
      return "; put text that has a backslash in single quotes";
    }
    if (problem.contains("but got {")) {
      return "; inside { } or [ ], text with ${name} needs quotes";
    }
    return problem.contains("mapping values")
        ? "; check the indentation, and put text that has ': ' in quotes"
        : "";
  }

  /** Points at a no-break space, as pasted from a web page. The parser fails some lines later. */
  private static String noBreakSpace(String text) {
    Matcher found = MISPLACED_NO_BREAK_SPACE.matcher(text);
    return found.find()
        ? "; line " + lineAt(text, found.end()) + " has a no-break space where YAML needs a space"
        : "";
  }

  private static int lineAt(String text, int index) {
    return 1 + (int) text.chars().limit(index).filter(c -> c == '\n').count();
  }

  static int line(Optional<Mark> mark) {
    return mark.map(known -> known.getLine() + 1).orElse(0);
  }
}
