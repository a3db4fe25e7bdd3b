package com.invaract.contract.spi.pattern;

import static com.invaract.contract.spi.pattern.Wildcards.DATE;
import static com.invaract.contract.spi.pattern.Wildcards.DIRECTORIES;
import static com.invaract.contract.spi.pattern.Wildcards.ID;
import static com.invaract.contract.spi.pattern.Wildcards.STAR;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/**
 * Matches a path against many patterns at once, in one pass and with no backtracking. A pattern
 * also matches its own text. Threads may share it once it is filled.
 *
 * @param <T> what a pattern stands for
 */
public final class PatternTrie<T> {
  private static final class Node<T> {
    final char symbol;
    final Map<Character, Node<T>> next = new HashMap<>(2);
    final List<T> values = new ArrayList<>(0);

    Node(char symbol) {
      this.symbol = symbol;
    }
  }

  private final Node<T> root = new Node<>('/');

  public void add(List<String> pattern, T value) {
    Node<T> node = root;
    for (char symbol : Wildcards.encode(pattern).toCharArray()) {
      node = node.next.computeIfAbsent(symbol, Node::new);
    }
    node.values.add(value);
  }

  public boolean isEmpty() {
    return root.next.isEmpty() && root.values.isEmpty();
  }

  /** Reports each pattern that matches some leading segments of the path, and how many. */
  public void matchLeading(List<String> path, ObjIntConsumer<T> found) {
    if (isEmpty()) {
      return;
    }
    Map<Integer, Set<Node<T>>> reached = walk(text(path));
    int at = 0;
    for (int depth = 0; depth <= path.size(); depth++) {
      for (Node<T> node : reached.getOrDefault(at, Set.of())) {
        for (T value : node.values) {
          found.accept(value, depth);
        }
      }
      at += depth < path.size() ? 1 + path.get(depth).length() : 0;
    }
  }

  /** The patterns that match the whole path. */
  public List<T> match(List<String> path) {
    return isEmpty() ? List.of() : matchText(text(path));
  }

  /** Whether a pattern matches some path that starts with these segments, the last one in part. */
  public boolean mayStartWith(List<String> path) {
    String text = text(path);
    return !isEmpty() && walk(text).containsKey(text.length());
  }

  /** The text may hold {@link Wildcards}, and each is matched only by one that is as wide. */
  List<T> matchText(String text) {
    return walk(text).getOrDefault(text.length(), Set.of()).stream()
        .flatMap(node -> node.values.stream())
        .toList();
  }

  /** For each place in the text, the nodes that what comes before it leads to. */
  private Map<Integer, Set<Node<T>>> walk(String text) {
    Map<Integer, Set<Node<T>>> reached = new HashMap<>();
    enter(root, 0, text, reached);
    for (int at = 0; at < text.length(); at++) {
      char symbol = text.charAt(at);
      for (Node<T> node : reached.getOrDefault(at, Set.of())) {
        boolean isInSegment = symbol != '/' && symbol != DIRECTORIES && symbol != DATE;
        if (node.symbol == DIRECTORIES || (node.symbol == STAR && isInSegment)) {
          enter(node, at + 1, text, reached);
        }
        Node<T> same = node.next.get(symbol);
        if (same != null) {
          enter(same, at + 1, text, reached);
        }
        Node<T> date = node.next.get(DATE);
        if (date != null) {
          for (int end : endsOr(Wildcards.DATE_TEXT, text, at, Timestamps.ends(text, at))) {
            enter(date, end, text, reached);
          }
        }
        Node<T> id = node.next.get(ID);
        if (id != null) {
          for (int end : endsOr(Wildcards.ID_TEXT, text, at, RandomIds.ends(text, at))) {
            enter(id, end, text, reached);
          }
        }
      }
    }
    return reached;
  }

  /** Also enters the wildcards after the node that may match nothing. */
  private void enter(Node<T> node, int at, String text, Map<Integer, Set<Node<T>>> reached) {
    if (!reached.computeIfAbsent(at, place -> new LinkedHashSet<>()).add(node)) {
      return;
    }
    Node<T> star = node.next.get(STAR);
    if (star != null) {
      enter(star, at, text, reached);
    }
    Node<T> directories = node.next.get(DIRECTORIES);
    if (directories != null
        && (at == text.length() || text.charAt(at) == '/' || text.charAt(at) == DIRECTORIES)) {
      enter(directories, at, text, reached);
    }
  }

  private static List<Integer> endsOr(String wildcard, String text, int at, List<Integer> ends) {
    return text.startsWith(wildcard, at) ? List.of(at + wildcard.length()) : ends;
  }

  private static String text(List<String> path) {
    return path.isEmpty() ? "" : "/" + String.join("/", path);
  }
}
