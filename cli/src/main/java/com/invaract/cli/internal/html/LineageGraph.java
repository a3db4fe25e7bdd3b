package com.invaract.cli.internal.html;

import static java.util.Objects.requireNonNull;

import com.invaract.cli.internal.report.FleetReport;
import com.invaract.cli.internal.report.FleetReport.Flow;
import com.invaract.cli.internal.report.JobStatus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Jobs and datasets, ordered so that data flows forward wherever no cycle prevents it. */
final class LineageGraph {
  /** In a large fleet, a dataset with more readers gets no lines, which would hide all others. */
  static final int MOST_READERS_DRAWN = 8;

  private static final int LARGE_FLEET = 20;

  /** A job, a dataset, or a bend in a line that passes a column. */
  static final class Node {
    final String name;
    final @Nullable JobStatus job;
    final List<Edge> edges = new ArrayList<>();
    int order;
    int column;
    int readers;
    double x;
    double y;

    Node(String name, @Nullable JobStatus job) {
      this.name = name;
      this.job = job;
    }

    boolean isBend() {
      return name.isEmpty();
    }
  }

  /** Data flows from one node to another, and for a job that rewrites its input, also back. */
  static final class Edge {
    final Node from;
    final Node to;
    final List<Node> bends = new ArrayList<>();
    boolean bothWays;
    boolean drawn = true;

    Edge(Node from, Node to) {
      this.from = from;
      this.to = to;
    }

    Node left() {
      return from.order < to.order ? from : to;
    }

    Node right() {
      return other(left());
    }

    Node other(Node end) {
      return end.equals(from) ? to : from;
    }
  }

  /** The nodes, sorted by {@code order}. */
  final List<Node> nodes = new ArrayList<>();

  final List<Edge> edges = new ArrayList<>();

  LineageGraph(FleetReport report) {
    Map<String, Node> jobs = new TreeMap<>();
    Map<String, Node> datasets = new TreeMap<>();
    report.jobs().forEach(job -> jobs.put(job.name(), new Node(job.name(), job)));
    Set<Flow> flows = new HashSet<>(report.flows());
    for (Flow flow : report.flows()) {
      boolean bothWays = flows.contains(new Flow(flow.job(), flow.dataset(), !flow.writes()));
      if (flow.writes() || !bothWays) {
        Node job = requireNonNull(jobs.get(flow.job()));
        Node dataset = datasets.computeIfAbsent(flow.dataset(), name -> new Node(name, null));
        Edge edge = flow.writes() ? new Edge(job, dataset) : new Edge(dataset, job);
        edge.bothWays = bothWays;
        edge.from.readers++;
        job.edges.add(edge);
        dataset.edges.add(edge);
        edges.add(edge);
      }
    }
    for (Edge edge : edges) {
      edge.drawn =
          jobs.size() <= LARGE_FLEET
              || edge.from.job != null
              || edge.from.readers <= MOST_READERS_DRAWN;
    }
    sort(
        Stream.concat(datasets.values().stream(), jobs.values().stream())
            .filter(node -> !node.edges.isEmpty())
            .toList());
  }

  /** The groups of nodes that drawn lines connect, each in order. */
  List<List<Node>> pipelines() {
    List<List<Node>> pipelines = new ArrayList<>();
    Set<Node> seen = new HashSet<>();
    for (Node start : nodes) {
      if (seen.add(start)) {
        List<Node> pipeline = new ArrayList<>(List.of(start));
        for (int i = 0; i < pipeline.size(); i++) {
          Node node = pipeline.get(i);
          node.edges.stream()
              .filter(edge -> edge.drawn)
              .map(edge -> edge.other(node))
              .filter(seen::add)
              .forEach(pipeline::add);
        }
        pipeline.sort(Comparator.comparingInt(node -> node.order));
        pipelines.add(pipeline);
      }
    }
    return pipelines;
  }

  /** Sorts into the reverse postorder of a depth-first walk from the sources, without recursion. */
  private void sort(List<Node> all) {
    List<Node> starts = new ArrayList<>(all);
    starts.sort(
        Comparator.comparing(node -> node.edges.stream().anyMatch(edge -> edge.to.equals(node))));
    Set<Node> seen = new HashSet<>();
    Deque<Map.Entry<Node, Iterator<Edge>>> path = new ArrayDeque<>();
    for (Node start : starts) {
      if (seen.add(start)) {
        path.push(Map.entry(start, start.edges.iterator()));
      }
      while (!path.isEmpty()) {
        Iterator<Edge> rest = path.element().getValue();
        if (!rest.hasNext()) {
          nodes.add(path.pop().getKey());
          continue;
        }
        Node next = rest.next().to;
        if (seen.add(next)) {
          path.push(Map.entry(next, next.edges.iterator()));
        }
      }
    }
    Collections.reverse(nodes);
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).order = i;
    }
  }
}
