package com.invaract.contract.spi.regex;

import com.invaract.contract.spi.regex.RegexToken.Kind;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs Java's backtracking matcher for a limited number of steps. It is for one thread. */
final class BoundedMatcher {
  /** An empty lookahead. It always matches, and asks the text for its length, which is a step. */
  private static final String STEP = "(?=)";

  private static final Set<Kind> REPEATABLE =
      Set.of(Kind.CHARACTER, Kind.SEQUENCE, Kind.ASSERTION, Kind.CLOSE);

  private final MeteredText text = new MeteredText();
  private final Matcher matcher;

  /** Takes the result of {@link #metered}. */
  BoundedMatcher(Pattern pattern) {
    matcher = pattern.matcher("").useTransparentBounds(true);
  }

  /**
   * The pattern with a step in every alternative and repetition that may read no character.
   * Otherwise {@code (|)(|)(|)...} could backtrack for ever without being counted.
   */
  static Pattern metered(List<RegexToken> tokens) {
    StringBuilder regex = new StringBuilder();
    Kind previous = Kind.OR;
    for (int i = 0; i < tokens.size(); i++) {
      RegexToken token = tokens.get(i);
      boolean repeated = i + 1 < tokens.size() && tokens.get(i + 1).kind() == Kind.QUANTIFIER;
      boolean repeatsNothing = token.text().startsWith("{") && !REPEATABLE.contains(previous);
      regex.append(
          switch (token.kind()) {
            case OR, CLOSE -> STEP + token.text();
            case ASSERTION ->
                repeated
                    ? "(?:" + STEP + token.text() + ")"
                    : token.text().matches("\\\\[1-9]") ? STEP + token.text() : token.text();
            default -> repeatsNothing ? STEP + token.text() : token.text();
          });
      previous = token.kind();
    }
    return Pattern.compile(regex.toString());
  }

  /** Throws a StackOverflowError when the thread's stack is too small for this text. */
  MatchOutcome run(String value, boolean whole, long steps) {
    text.value = value;
    text.stepsLeft = steps;
    try {
      matcher.reset(text);
      return MatchOutcome.of(whole ? matcher.matches() : matcher.find());
    } catch (OutOfSteps e) {
      return MatchOutcome.UNDECIDED;
    }
  }

  private static final class MeteredText implements CharSequence {
    private String value = "";
    private long stepsLeft;

    @Override
    public char charAt(int index) {
      step();
      return value.charAt(index);
    }

    @Override
    public int length() {
      step();
      return value.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return value.subSequence(start, end);
    }

    @Override
    public String toString() {
      return value;
    }

    private void step() {
      if (--stepsLeft < 0) {
        throw new OutOfSteps();
      }
    }
  }

  private static final class OutOfSteps extends RuntimeException {
    private static final long serialVersionUID = 1;

    OutOfSteps() {
      super(null, null, false, false);
    }
  }
}
