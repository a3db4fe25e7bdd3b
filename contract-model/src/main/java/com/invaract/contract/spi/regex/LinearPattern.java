package com.invaract.contract.spi.regex;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A Java pattern, translated for RE2/J, whose time is linear in the length of the text.
 *
 * <p>Java's {@code $} also matches before a final line terminator, while RE2's can only match
 * before any line feed. So the text is recoded: its line feeds become a stand-in, and the first
 * character of its final terminator becomes a line feed. The classes are recoded to agree.
 */
final class LinearPattern {
  private static final char LINE_FEED_STAND_IN = Character.MIN_HIGH_SURROGATE;

  /** Never in a text. Added to each class, so RE2 sees none as empty or as a pair of cases. */
  private static final char FILLER = Character.MAX_LOW_SURROGATE;

  private static final String TERMINATORS = "\n\r\u0085\u2028\u2029";

  private final List<RegexToken> tokens;
  private final Map<RegexToken, CodePointSet> sets;
  private final boolean hasWordBoundary;
  private final Map<Character, Pattern> byTerminator = new ConcurrentHashMap<>();

  private LinearPattern(List<RegexToken> tokens) {
    this.tokens = tokens;
    sets = CodePointSet.of(tokens);
    hasWordBoundary = tokens.stream().anyMatch(token -> token.text().equalsIgnoreCase("\\b"));
  }

  /** Empty when RE2 can't give the pattern the same meaning. */
  static Optional<LinearPattern> of(List<RegexToken> tokens) {
    return Re2Subset.contains(tokens) ? Optional.of(new LinearPattern(tokens)) : Optional.empty();
  }

  /** Undecided for half a surrogate pair, and for a word boundary in text that is not ASCII. */
  MatchOutcome run(String text, boolean whole) {
    if (text.codePoints()
        .anyMatch(
            c -> c > 127 && (hasWordBoundary || Character.getType(c) == Character.SURROGATE))) {
      return MatchOutcome.UNDECIDED;
    }
    StringBuilder recoded = new StringBuilder(text.replace('\n', LINE_FEED_STAND_IN));
    int end = text.length() - (text.endsWith("\r\n") ? 2 : 1);
    char terminator = '\n';
    if (end >= 0 && TERMINATORS.indexOf(text.charAt(end)) >= 0) {
      terminator = text.charAt(end);
      recoded.setCharAt(end, '\n');
    }
    Matcher matcher =
        byTerminator.computeIfAbsent(terminator, this::compile).matcher(recoded.toString());
    return MatchOutcome.of(whole ? matcher.matches() : matcher.find());
  }

  private Pattern compile(char terminator) {
    return Pattern.compile(
        tokens.stream().map(token -> translate(token, terminator)).collect(joining()));
  }

  private String translate(RegexToken token, char terminator) {
    return switch (token.kind()) {
      case CHARACTER -> characterClass(requireNonNull(sets.get(token)), terminator);
      case ASSERTION -> "(?m:" + token.text().replace("^", "\\A").replace("\\Z", "$") + ")";
      case GROUP -> "(?:";
      case FLAGS -> "";
      default -> token.text();
    };
  }

  private static String characterClass(CodePointSet set, char terminator) {
    return "["
        + set.ranges()
        + (set.contains(terminator) ? "\\n" : "")
        + (set.contains('\n') ? RegexLexer.escape(LINE_FEED_STAND_IN) : "")
        + RegexLexer.escape(FILLER)
        + "]";
  }
}
