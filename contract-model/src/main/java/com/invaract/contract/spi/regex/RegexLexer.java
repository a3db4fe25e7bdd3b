package com.invaract.contract.spi.regex;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.invaract.contract.spi.regex.RegexToken.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a pattern that {@link Pattern} accepts into tokens. Comments are dropped. */
final class RegexLexer {
  private static final Pattern QUOTATION = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|\\z)|\\\\.");
  private static final Pattern FLAGS = Pattern.compile("\\(\\?([a-zA-Z]*)(?:-([a-zA-Z]*))?[:)]");
  private static final Pattern CHARACTER =
      Pattern.compile(
          "(?s)\\\\(?:[pPxN]\\{[^}]*}|[pPc].|x\\p{XDigit}{2}|0(?:[0-3][0-7]{2}|[0-7]{1,2})"
              + "|u(?i:d[89ab]..\\\\ud[c-f]..|\\p{XDigit}{4})|.)|.");
  private static final Pattern COMMENT = Pattern.compile("\\s|#.*");
  private static final Pattern UNIX_COMMENT = Pattern.compile("(?d)\\s|#.*");
  private static final List<Map.Entry<Kind, Pattern>> SYNTAX =
      List.of(
          Map.entry(Kind.SPECIAL_GROUP, Pattern.compile("\\(\\?(?:<?[=!]|>)")),
          Map.entry(Kind.GROUP, Pattern.compile("\\((?:\\?<\\w+>)?")),
          Map.entry(Kind.CLOSE, Pattern.compile("\\)")),
          Map.entry(Kind.OR, Pattern.compile("\\|")),
          Map.entry(Kind.QUANTIFIER, Pattern.compile("(?:[?*+]|\\{[^}]*})[?+]?")),
          Map.entry(Kind.ASSERTION, Pattern.compile("[$^]|\\\\(?:b\\{g}|[AbBGzZ1-9]|k<\\w+>)")),
          Map.entry(Kind.SEQUENCE, Pattern.compile("\\\\[RX]")),
          Map.entry(Kind.CHARACTER, CHARACTER));

  private final String regex;
  private final Deque<Integer> outerFlags = new ArrayDeque<>();
  private int flags;
  private int at;

  private RegexLexer(String regex) {
    this.regex =
        QUOTATION.matcher(regex).replaceAll(found -> Matcher.quoteReplacement(unquote(found)));
  }

  static List<RegexToken> tokens(String regex) {
    RegexLexer lexer = new RegexLexer(regex);
    List<RegexToken> tokens = new ArrayList<>();
    while (lexer.hasMore()) {
      int start = lexer.at;
      int outer = lexer.flags;
      Kind kind = lexer.next();
      if (kind == Kind.GROUP || kind == Kind.SPECIAL_GROUP) {
        lexer.outerFlags.push(outer);
      } else if (kind == Kind.CLOSE) {
        lexer.flags = requireNonNullElse(lexer.outerFlags.poll(), 0);
      }
      tokens.add(new RegexToken(kind, lexer.regex.substring(start, lexer.at), lexer.flags));
    }
    return tokens;
  }

  private static String unquote(MatchResult found) {
    return found.group(1) == null
        ? found.group()
        : found.group(1).codePoints().mapToObj(RegexLexer::escape).collect(joining());
  }

  /** Both engines read this as the code point. */
  static String escape(int codePoint) {
    return "\\x{" + Integer.toHexString(codePoint) + "}";
  }

  private Kind next() {
    if (regex.charAt(at) == '[') {
      skipClass();
      return Kind.CHARACTER;
    }
    Matcher change = FLAGS.matcher(regex).region(at, regex.length());
    if (change.lookingAt()) {
      flags = (flags | bits(change.group(1))) & ~bits(requireNonNullElse(change.group(2), ""));
      at = change.end();
      return change.group().endsWith(":") ? Kind.GROUP : Kind.FLAGS;
    }
    return SYNTAX.stream()
        .filter(syntax -> take(syntax.getValue()))
        .findFirst()
        .orElseThrow()
        .getKey();
  }

  /** Classes nest, and a closing bracket that comes first in its class is a member. */
  private void skipClass() {
    int depth = 0;
    boolean first = false;
    do {
      char next = regex.charAt(at);
      take(CHARACTER);
      if (next == '[') {
        depth++;
        at += regex.startsWith("^", at) ? 1 : 0;
      } else if (next == ']' && !first) {
        depth--;
      }
      first = next == '[';
    } while (depth > 0 && hasMore());
  }

  /** Skips any white space and comments that the flags allow. */
  private boolean hasMore() {
    boolean skipping = (flags & Pattern.COMMENTS) != 0;
    while (skipping) {
      skipping = take((flags & Pattern.UNIX_LINES) == 0 ? COMMENT : UNIX_COMMENT);
    }
    return at < regex.length();
  }

  private boolean take(Pattern token) {
    Matcher found = token.matcher(regex).region(at, regex.length());
    boolean taken = found.lookingAt();
    at = taken ? found.end() : at;
    return taken;
  }

  private static int bits(String letters) {
    return letters.chars().map(RegexLexer::bit).reduce(0, (left, right) -> left | right);
  }

  private static int bit(int letter) {
    return switch (letter) {
      case 'i' -> Pattern.CASE_INSENSITIVE;
      case 'd' -> Pattern.UNIX_LINES;
      case 'm' -> Pattern.MULTILINE;
      case 's' -> Pattern.DOTALL;
      case 'u' -> Pattern.UNICODE_CASE;
      case 'x' -> Pattern.COMMENTS;
      case 'U' -> Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNICODE_CASE;
      default -> Pattern.CANON_EQ;
    };
  }
}
