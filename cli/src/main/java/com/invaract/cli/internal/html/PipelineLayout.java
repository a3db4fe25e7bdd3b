package com.invaract.cli.internal.html;

import com.invaract.cli.internal.html.LineageGraph.Edge;
import com.invaract.cli.internal.html.LineageGraph.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Places one connected pipeline in columns, left to right, by Sugiyama's method: rank, put a bend
 * in each line that passes a column, then sweep, moving each node toward its neighbours. A node's
 * {@code x} is its left side and its {@code y} its middle.
 */
final class PipelineLayout {
  static final int NODE_WIDTH = 156;
  static final int NODE_HEIGHT = 48;
  static final int COLUMN_STEP = NODE_WIDTH + 34;
  static final int ROW_STEP = NODE_HEIGHT + 8;

  private static final int BEND_STEP = 8;
  private static final int SWEEPS = 12;

  /** A line that needs more bends is drawn straight, which bounds the number of nodes. */
  private static final int MOST_BENDS = 16;

  final List<Node> nodes;
  final double width;
  final double height;

  private final List<List<Node>> columns = new ArrayList<>();
  private final Map<Node, List<Node>> before = new HashMap<>();
  private final Map<Node, List<Node>> after = new HashMap<>();

  PipelineLayout(List<Node> nodes) {
    this.nodes = nodes;
    rank();
    nodes.forEach(this::addToColumn);
    nodes.forEach(node -> rightward(node).forEach(this::link));
    columns.forEach(column -> place(column, Map.of()));
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
      boolean forward = sweep % 2 == 0;
      for (int i = 0; i < columns.size(); i++) {
        place(columns.get(forward ? i : columns.size() - 1 - i), forward ? before : after);
      }
    }
    double top = all().mapToDouble(node -> node.y - step(node) / 2).min().orElse(0);
    move(0, -top);
    width = columns.size() * COLUMN_STEP;
    height = all().mapToDouble(node -> node.y + step(node) / 2).max().orElse(0);
  }

  void move(double right, double down) {
    for (Node node : all().toList()) {
      node.x += right;
      node.y += down;
    }
  }

  private Stream<Node> all() {
    return columns.stream().flatMap(List::stream);
  }

  private static List<Edge> rightward(Node node) {
    return node.edges.stream().filter(edge -> edge.drawn && edge.left().equals(node)).toList();
  }

  private void rank() {
    for (Node node : nodes) {
      rightward(node)
          .forEach(edge -> edge.right().column = Math.max(edge.right().column, node.column + 1));
    }
    // Moving a node up to its nearest successor shortens more lines than it stretches.
    for (int i = nodes.size() - 1; i >= 0; i--) {
      Node node = nodes.get(i);
      List<Edge> out = rightward(node);
      if (2L * out.size() >= node.edges.stream().filter(edge -> edge.drawn).count()) {
        out.stream()
            .mapToInt(edge -> edge.right().column - 1)
            .min()
            .ifPresent(column -> node.column = column);
      }
    }
    int first = nodes.stream().mapToInt(node -> node.column).min().orElse(0);
    nodes.forEach(node -> node.column -= first);
  }

  private void addToColumn(Node node) {
    while (columns.size() <= node.column) {
      columns.add(new ArrayList<>());
    }
    columns.get(node.column).add(node);
    node.x = node.column * COLUMN_STEP;
  }

  private void link(Edge edge) {
    List<Node> chain = new ArrayList<>(List.of(edge.left()));
    if (edge.right().column - edge.left().column <= MOST_BENDS + 1) {
      for (int column = edge.left().column + 1; column < edge.right().column; column++) {
        Node bend = new Node("", null);
        bend.column = column;
        addToColumn(bend);
        edge.bends.add(bend);
      }
    }
    chain.addAll(edge.bends);
    chain.add(edge.right());
    for (int i = 1; i < chain.size(); i++) {
      after.computeIfAbsent(chain.get(i - 1), unused -> new ArrayList<>()).add(chain.get(i));
      before.computeIfAbsent(chain.get(i), unused -> new ArrayList<>()).add(chain.get(i - 1));
    }
  }

  /** Moves each node to its neighbours' mean height. Nodes that would overlap move as a block. */
  private static void place(List<Node> column, Map<Node, List<Node>> neighbours) {
    for (Node node : column) {
      node.y =
          neighbours.getOrDefault(node, List.of(node)).stream()
              .mapToDouble(other -> other.y)
              .average()
              .orElseThrow();
    }
    column.sort(Comparator.comparingDouble(node -> node.y));
    record Block(int size, double shiftSum) {
      double shift() {
        return shiftSum / size;
      }
    }
    Deque<Block> blocks = new ArrayDeque<>();
    double packed = 0;
    for (Node node : column) {
      double middle = packed + step(node) / 2;
      packed += step(node);
      Block block = new Block(1, node.y - middle);
      node.y = middle;
      while (!blocks.isEmpty() && blocks.getLast().shift() > block.shift()) {
        Block above = blocks.removeLast();
        block = new Block(above.size() + block.size(), above.shiftSum() + block.shiftSum());
      }
      blocks.add(block);
    }
    Iterator<Node> rest = column.iterator();
    for (Block block : blocks) {
      for (int i = 0; i < block.size(); i++) {
        rest.next().y += block.shift();
      }
    }
  }

  private static double step(Node node) {
    return node.isBend() ? BEND_STEP : ROW_STEP;
  }
}
