package com.invaract.contract.spi.regex;

import static com.invaract.contract.spi.regex.MatchOutcome.MATCH;
import static com.invaract.contract.spi.regex.MatchOutcome.NO_MATCH;
import static com.invaract.contract.spi.regex.MatchOutcome.UNDECIDED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class SafePatternTest {
  private static final List<String> ATOMS =
      List.of(
          "a",
          "a",
          "b",
          "A",
          "k",
          "é",
          "😀",
          ".",
          ".",
          "\\n",
          "\\r",
          "\n",
          "\\s",
          "\\S",
          "\\w",
          "\\W",
          "\\h",
          "\\v",
          "\\.",
          "\\x61",
          "\\0141",
          "\\uD83D\\uDE00",
          "\\x{1F600}",
          "\\cJ",
          "[^a]",
          "[]a]",
          "[^]]",
          "[a-z&&[^b]]",
          "[\\s|)]",
          "[Aa]",
          "\\p{L}",
          "\\P{Lu}",
          "\\Qa|\\E",
          "]",
          "ß",
          "^",
          "^",
          "$",
          "$",
          "$",
          "\\b",
          "\\B",
          "\\A",
          "\\z",
          "\\Z");
  private static final List<String> RARE =
      List.of(
          "(?i)",
          "(?s)",
          "(?iu)",
          "(?U)",
          "(?d)",
          "(?m)",
          "(?x) #)\n",
          "\\R",
          "\\1",
          "(?<!a)",
          "a*+",
          "{2}");
  private static final List<String> GROUPS =
      List.of("(", "(", "(?:", "(?:", "(?i:", "(?s:", "(?-i:", "(?=");
  private static final List<String> COUNTS =
      List.of("", "", "", "", "?", "*", "+", "{2}", "{0,2}", "{2,}", "+?", "??");
  private static final int[] ALPHABET =
      "aaabABk\u212AéÉß\u1E9E😀 _.]|\n\n\r\u0085\u2028\u000B\u00A0\u0301".codePoints().toArray();

  private final Random random = new Random(12);

  @Test
  void bothEnginesKeepJavasMeaning() {
    int linearAnswers = 0;
    for (int i = 0; i < Integer.getInteger("patterns", 50); i++) {
      String regex = alternatives(2);
      Pattern java = Pattern.compile(regex);
      Optional<LinearPattern> linear = LinearPattern.of(RegexLexer.tokens(regex));
      SafePattern safe = SafePattern.compile(regex);
      for (int j = 0; j < 300; j++) {
        String text = text();
        MatchOutcome found = MatchOutcome.of(java.matcher(text).find());
        MatchOutcome whole = MatchOutcome.of(java.matcher(text).matches());
        assertThat(List.of(safe.find(text), safe.matchWhole(text)))
            .as("%s in %s", regex, text)
            .containsExactly(found, whole);
        if (linear.isPresent() && linear.get().run(text, false) != UNDECIDED) {
          linearAnswers++;
          assertThat(List.of(linear.get().run(text, false), linear.get().run(text, true)))
              .as("RE2: %s in %s", regex, text)
              .containsExactly(found, whole);
        }
      }
    }
    assertThat(linearAnswers).isGreaterThan(4_000);
  }

  @Test
  void longTextIsDecided() {
    String text = "a-".repeat(500_000);
    SafePattern pattern = SafePattern.compile("^([a-z]|-)+$");
    assertThat(pattern.find(text)).isEqualTo(MATCH);
    assertThat(pattern.find(text + "\r\n")).isEqualTo(MATCH);
    assertThat(pattern.matchWhole(text + "\n")).isEqualTo(NO_MATCH);
    assertThat(pattern.find(text + "\n\n")).isEqualTo(NO_MATCH);
    assertThat(SafePattern.compile("^(?!-)([a-z]|-)+$").find(text.substring(0, 50_000)))
        .isEqualTo(MATCH);
  }

  @Test
  void backtrackingEnds() {
    String text = "a".repeat(60) + "!";
    assertThat(SafePattern.compile("^(.*a){20}$").find(text)).isEqualTo(NO_MATCH);
    assertThat(SafePattern.compile("^(.*a){20}\\1$").find(text)).isEqualTo(UNDECIDED);
    assertThat(SafePattern.compile("^(.*a){20}((b{1000}){1000}){0,1000}$").find(text))
        .isEqualTo(UNDECIDED);
  }

  @Test
  void backtrackingThatReadsNoCharacterEnds() {
    assertThat(SafePattern.compile("a" + "(b?|c?)".repeat(60) + "^").find("a")).isEqualTo(NO_MATCH);
    for (String choice : List.of("(|)", "^?", "(?x)( | ) #|\n", "(){2000000000}", "{2000000000}")) {
      assertThat(SafePattern.compile(choice.repeat(60) + "(?!)").find(""))
          .as(choice)
          .isNotEqualTo(MATCH);
    }
  }

  @Test
  void ecmaPatternsKeepTheirMeaning() {
    Map.of(
            "^[A-Z]{2}$",
            "DE",
            "^.$",
            "\u0085",
            "^\\s[\\s][^\\S]$",
            "\u00A0\uFEFF\u2003",
            "a\\b",
            "aé",
            "^[^]$",
            "\n",
            "^[[a&&b]{x}$",
            "&{x}",
            "^\\v\\0\\cj[\\b]$",
            "\u000B\0\n\b",
            "^(?<a_b>\\u{1F600})\\k<a_b>[$]\\$$",
            "😀😀$$")
        .forEach(
            (ecma, text) -> {
              SafePattern pattern = SafePattern.compile(EcmaPatterns.toJava(ecma));
              assertThat(pattern.find(text)).as(ecma).isEqualTo(MATCH);
              assertThat(pattern.matchWhole(text + "\n")).as(ecma).isEqualTo(NO_MATCH);
            });
    assertThat(SafePattern.compile(EcmaPatterns.toJava("^[A-Z]{2}$")).find("DE\n"))
        .isEqualTo(NO_MATCH);
    assertThat(SafePattern.compile(EcmaPatterns.toJava("[]a]")).find("a]")).isEqualTo(NO_MATCH);
  }

  private String alternatives(int depth) {
    StringBuilder regex = new StringBuilder();
    for (int i = random.nextInt(4); i >= 0; i--) {
      int kind = random.nextInt(20);
      if (kind < 1) {
        regex.append(pick(RARE));
      } else if (kind < 4) {
        regex.append('|');
      } else {
        regex
            .append(
                kind < 8 && depth > 0 ? pick(GROUPS) + alternatives(depth - 1) + ")" : pick(ATOMS))
            .append(pick(COUNTS));
      }
    }
    return regex.toString();
  }

  private String text() {
    int[] text = random.ints(random.nextInt(5), 0, ALPHABET.length).map(i -> ALPHABET[i]).toArray();
    return new String(text, 0, text.length) + pick(List.of("", "", "", "\n", "\r\n"));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
