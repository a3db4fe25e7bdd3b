package com.invaract.contract.spi.regex;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The code points that one token matches. Java's own matcher is asked for them, so properties,
 * intersections and case folding keep the meaning that they have in the running JDK.
 *
 * @param ranges the members in RE2's class syntax, without the line feed and the surrogates
 */
record CodePointSet(Pattern token, String ranges) {

  static boolean isLiteral(RegexToken token) {
    return token.text().matches("[^.\\\\\\p{Cs}]|\\\\\\p{Punct}")
        && !token.has(Pattern.CASE_INSENSITIVE);
  }

  static Map<RegexToken, CodePointSet> of(List<RegexToken> tokens) {
    int[] codePoints =
        IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
            .filter(c -> c < Character.MIN_SURROGATE || c > Character.MAX_SURROGATE)
            .toArray();
    String all = new String(codePoints, 0, codePoints.length);
    Map<RegexToken, CodePointSet> sets = new HashMap<>();
    for (RegexToken token : tokens) {
      if (token.kind() == RegexToken.Kind.CHARACTER) {
        sets.computeIfAbsent(token, unused -> of(token, isLiteral(token) ? token.text() : all));
      }
    }
    return sets;
  }

  private static CodePointSet of(RegexToken token, String candidates) {
    // As a flag of compile, U would switch u back on after a pattern has turned it off.
    String unicodeCase = token.has(Pattern.UNICODE_CASE) ? "" : "(?-u)";
    Pattern run = Pattern.compile(unicodeCase + token.text() + "++", token.flags());
    StringBuilder ranges = new StringBuilder();
    for (Matcher found = run.matcher(candidates); found.find(); ) {
      int first = candidates.codePointAt(found.start());
      int last = candidates.codePointBefore(found.end());
      add(ranges, first, Math.min(last, '\n' - 1));
      add(ranges, Math.max(first, '\n' + 1), Math.min(last, Character.MIN_SURROGATE - 1));
      add(ranges, Math.max(first, Character.MAX_SURROGATE + 1), last);
    }
    return new CodePointSet(run, ranges.toString());
  }

  boolean contains(char c) {
    return token.matcher(String.valueOf(c)).matches();
  }

  private static void add(StringBuilder ranges, int first, int last) {
    if (first <= last) {
      ranges.append(RegexLexer.escape(first)).append('-').append(RegexLexer.escape(last));
    }
  }
}
