package com.invaract.contract.internal.yaml;

import java.util.function.Function;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.tokens.Token;

/**
 * YAML and JSON allow a tab between tokens, but the scanner refuses it. This finds those tabs by
 * scanning the text with none in it, and turns them into spaces.
 */
final class TabSeparators {
  private TabSeparators() {}

  /** Tabs inside a value stay, and so do those that indent a block, which are a fault. */
  static String separatingAsSpaces(String text, Function<String, Scanner> scanners) {
    if (text.indexOf('\t') < 0) {
      return text;
    }
    String spaced = text.replace('\t', ' ');
    int[] typed = text.codePoints().toArray();
    int[] result = spaced.codePoints().toArray();
    Scanner scanner = scanners.apply(spaced);
    int flowDepth = 0;
    int end = 0;
    try {
      while (flowDepth <= YamlComposer.MAX_DEPTH && scanner.hasNext()) {
        Token token = scanner.next();
        int start = token.getStartMark().orElseThrow().getIndex();
        int lineStart = start - token.getStartMark().orElseThrow().getColumn();
        if (flowDepth == 0 && lineStart >= end && start < typed.length) {
          System.arraycopy(typed, lineStart, result, lineStart, start - lineStart);
        }
        end = Math.max(end, token.getEndMark().orElseThrow().getIndex());
        switch (token.getTokenId()) {
          case Scalar -> System.arraycopy(typed, start, result, start, end - start);
          case FlowMappingStart, FlowSequenceStart -> flowDepth++;
          case FlowMappingEnd, FlowSequenceEnd -> flowDepth--;
          default -> {}
        }
      }
    } catch (YamlEngineException | IllegalArgumentException malformed) {
      // The parser will report this; in a block, a tab that indents is the likely cause.
      if (flowDepth == 0) {
        System.arraycopy(typed, end, result, end, typed.length - end);
      }
    }
    return new String(result, 0, result.length);
  }
}
