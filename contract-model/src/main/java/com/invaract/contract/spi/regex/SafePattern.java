package com.invaract.contract.spi.regex;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A regular expression in Java's syntax and with Java's meaning, which neither hangs nor overflows
 * the stack on any text. Every pattern that a user writes is run through this class.
 *
 * <p>Java's matcher is the fastest on ordinary values, so it gets a few steps for each character.
 * When those aren't enough, RE2/J decides in linear time. For a pattern that RE2 can't express,
 * Java's matcher gets a larger budget, and past that the text is undecided.
 */
public final class SafePattern {
  private static final int MOST_CACHED = 256;
  private static final Map<String, SafePattern> CACHE = new ConcurrentHashMap<>();

  private static final long STACK_BYTES = 128L << 20;

  private final List<RegexToken> tokens;
  private final Pattern metered;
  private @Nullable LinearPattern linear;
  private boolean translated;

  private SafePattern(String regex) {
    // Reports a syntax error in the user's own text, and not in the metered copy.
    tokens = RegexLexer.tokens(Pattern.compile(regex).pattern());
    metered = BoundedMatcher.metered(tokens);
  }

  /** Throws a PatternSyntaxException when Java can't compile the pattern. */
  public static SafePattern compile(String regex) {
    if (CACHE.size() >= MOST_CACHED) {
      CACHE.clear();
    }
    return CACHE.computeIfAbsent(regex, SafePattern::new);
  }

  /** Whether the pattern matches somewhere in the text. */
  public MatchOutcome find(String text) {
    return newSearcher().find(text);
  }

  /** Whether the pattern matches the whole text. */
  public MatchOutcome matchWhole(String text) {
    return newSearcher().run(text, true);
  }

  public Searcher newSearcher() {
    return new Searcher();
  }

  /** Searches many texts on one thread, reusing its matcher. */
  public final class Searcher {
    private final BoundedMatcher matcher = new BoundedMatcher(metered);

    /** Overflowing the stack is slow, so it is not tried again on a text of this length. */
    private int overflowingLength = Integer.MAX_VALUE;

    private Searcher() {}

    public MatchOutcome find(String text) {
      return run(text, false);
    }

    private MatchOutcome run(String text, boolean whole) {
      try {
        if (text.length() < overflowingLength) {
          MatchOutcome quick = matcher.run(text, whole, 2_000 + 32L * text.length());
          return quick == MatchOutcome.UNDECIDED ? decide(text, whole) : quick;
        }
      } catch (StackOverflowError tooDeep) {
        overflowingLength = text.length();
      }
      return decideOnDeepStack(text, whole);
    }
  }

  private MatchOutcome decide(String text, boolean whole) {
    LinearPattern re2 = linear();
    MatchOutcome outcome = re2 == null ? MatchOutcome.UNDECIDED : re2.run(text, whole);
    return outcome == MatchOutcome.UNDECIDED
        ? new BoundedMatcher(metered).run(text, whole, 10_000_000 + 100L * text.length())
        : outcome;
  }

  /** A thread of its own makes the limit independent of the caller's stack. */
  private MatchOutcome decideOnDeepStack(String text, boolean whole) {
    return CompletableFuture.supplyAsync(
            () -> {
              try {
                return decide(text, whole);
              } catch (StackOverflowError tooDeep) {
                return MatchOutcome.UNDECIDED;
              }
            },
            task -> new Thread(null, task, "invaract-pattern", STACK_BYTES).start())
        .join();
  }

  /** Most patterns never need it, so it is translated on first use. */
  private synchronized @Nullable LinearPattern linear() {
    if (!translated) {
      linear = LinearPattern.of(tokens).orElse(null);
      translated = true;
    }
    return linear;
  }
}
