package com.invaract.contract.spi;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the word that was probably meant. Case, {@code _} and {@code -} make no difference. */
public final class NearestWord {
  private static final int LONGEST_WORD = 200;
  private static final int MOST_COMPARED = 2_000;
  private static final int MOST_LISTED = 20;

  private NearestWord() {}

  /** The known word that is closest to {@code word}, unless none resembles it. */
  public static Optional<String> to(String word, Collection<String> known) {
    return within(Math.max(word.length() < 4 ? 1 : 2, word.length() / 3), word, known);
  }

  /** The closest known word that is at most {@code edits} typing mistakes away. */
  public static Optional<String> within(int edits, String word, Collection<String> known) {
    if (word.length() > LONGEST_WORD || known.size() > MOST_COMPARED) {
      return Optional.empty();
    }
    String typed = fold(word);
    String best = null;
    int least = edits + 1;
    for (String candidate : known) {
      String folded = fold(candidate);
      if (Math.abs(folded.length() - typed.length()) <= least) {
        int distance = distance(typed, folded);
        if (distance < least
            || (distance == least && best != null && candidate.compareTo(best) < 0)) {
          best = candidate;
          least = distance;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** The end of a message about an unknown word: the nearest known one, or else the choices. */
  public static String advice(String word, Collection<String> known) {
    return to(word, known)
        .map(nearest -> "did you mean " + Quoted.of(nearest) + "?")
        .orElseGet(() -> known.isEmpty() ? "none is declared" : "expected one of " + list(known));
  }

  /** The first few words, for a message. */
  public static String list(Collection<String> words) {
    String first = words.stream().limit(MOST_LISTED).map(Quoted::of).collect(joining(", "));
    int more = words.size() - MOST_LISTED;
    return more > 0 ? first + " and " + more + " more" : first;
  }

  private static String fold(String word) {
    return word.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "");
  }

  /** The number of insertions, deletions, substitutions and swaps that turn one into the other. */
  private static int distance(String a, String b) {
    int[][] d = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          d[i][j] = i + j;
          continue;
        }
        int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
        d[i][j] = Math.min(d[i - 1][j - 1] + change, Math.min(d[i - 1][j], d[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.length()][b.length()];
  }
}
