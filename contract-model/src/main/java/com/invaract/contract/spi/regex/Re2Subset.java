package com.invaract.contract.spi.regex;

import com.invaract.contract.spi.regex.RegexToken.Kind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells whether RE2 can give a pattern the meaning that Java gives it, in a small program. */
final class Re2Subset {
  /** RE2 copies a repeated part once for each repetition, and has no limit of its own. */
  private static final int LARGEST_PROGRAM = 10_000;

  /** Finding the members of one class takes some milliseconds. */
  private static final int MOST_CLASSES = 100;

  private static final Pattern QUANTIFIER =
      Pattern.compile("(?:[?*+]|\\{(?:\\d+,)?(\\d{1,3}|1000),?})\\??");

  /** Java folds some of these in one way when they stand alone, and in another within a word. */
  private static final Pattern NON_ASCII_LITERAL = Pattern.compile("\\\\?\\P{ASCII}|\\\\[xuN0].*");

  /** A group that is being read, or the item that a quantifier would repeat. */
  private record Part(long size, boolean anchored) {
    Part plus(Part other) {
      return new Part(size + other.size, anchored || other.anchored);
    }
  }

  private static final Part EMPTY = new Part(0, false);

  private Re2Subset() {}

  static boolean contains(List<RegexToken> tokens) {
    return tokens.stream().allMatch(Re2Subset::hasCounterpart)
        && tokens.stream()
                .filter(token -> token.kind() == Kind.CHARACTER && !CodePointSet.isLiteral(token))
                .distinct()
                .count()
            <= MOST_CLASSES
        && repeatsAlike(tokens);
  }

  private static boolean hasCounterpart(RegexToken token) {
    String text = token.text();
    return !token.has(Pattern.COMMENTS | Pattern.CANON_EQ)
        && switch (token.kind()) {
          case SEQUENCE, SPECIAL_GROUP -> false;
          case QUANTIFIER -> QUANTIFIER.matcher(text).matches();
          case ASSERTION ->
              text.matches("\\\\[AzbB]")
                  || (text.matches("[$^]|\\\\Z")
                      && !token.has(Pattern.MULTILINE | Pattern.UNIX_LINES));
          case CHARACTER ->
              !(token.has(Pattern.CASE_INSENSITIVE)
                  && token.has(Pattern.UNICODE_CASE)
                  && NON_ASCII_LITERAL.matcher(text).matches());
          case GROUP, CLOSE, OR, FLAGS -> true;
        };
  }

  private static boolean repeatsAlike(List<RegexToken> tokens) {
    Deque<Part> outer = new ArrayDeque<>();
    Part group = EMPTY;
    Part item = EMPTY;
    for (RegexToken token : tokens) {
      if (token.kind() == Kind.QUANTIFIER) {
        Matcher count = QUANTIFIER.matcher(token.text());
        int times =
            count.matches() && count.group(1) != null ? Integer.parseInt(count.group(1)) : 1;
        // Java ends a loop at its first empty round, even when the loop's minimum isn't reached.
        if (item.size() == 0 || (item.anchored() && times > 1)) {
          return false;
        }
        group = group.plus(new Part(item.size() * times, false));
        item = EMPTY;
      } else if (token.kind() == Kind.GROUP) {
        outer.push(group);
        group = EMPTY;
        item = EMPTY;
      } else if (token.kind() == Kind.CLOSE) {
        item = group.plus(new Part(1, false));
        group = outer.pop().plus(item);
      } else {
        Part own = new Part(1, token.kind() == Kind.ASSERTION);
        group = group.plus(own);
        item = token.kind() == Kind.OR || token.kind() == Kind.FLAGS ? EMPTY : own;
      }
      if (group.size() > LARGEST_PROGRAM) {
        return false;
      }
    }
    return true;
  }
}
