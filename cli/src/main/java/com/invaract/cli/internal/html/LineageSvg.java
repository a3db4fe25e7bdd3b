package com.invaract.cli.internal.html;

import static com.invaract.cli.internal.html.PipelineLayout.COLUMN_STEP;
import static com.invaract.cli.internal.html.PipelineLayout.NODE_HEIGHT;
import static com.invaract.cli.internal.html.PipelineLayout.NODE_WIDTH;
import static com.invaract.cli.internal.html.PipelineLayout.ROW_STEP;

import com.invaract.cli.internal.html.LineageGraph.Edge;
import com.invaract.cli.internal.html.LineageGraph.Node;
import com.invaract.cli.internal.output.OutputText;
import com.invaract.cli.internal.report.JobStatus;
import com.invaract.cli.internal.report.Readiness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Draws the lineage as SVG, which is complete without the page's script. */
final class LineageSvg {
  private static final int MARGIN = 16;
  private static final int SHELF_GAP = 22;
  private static final int SHELF_WIDTH = 7 * COLUMN_STEP;
  private static final int PADDING = 10;
  private static final LabelFitter NAME = new LabelFitter((NODE_WIDTH - 1.5 * PADDING) / 12);
  private static final LabelFitter DETAIL = new LabelFitter((NODE_WIDTH - 1.5 * PADDING) / 10);

  /** A drawing shrinks this far to fit the window, and beyond that it scrolls. */
  private static final double LEAST_SCALE = 0.88;

  private LineageSvg() {}

  static void draw(LineageGraph graph, HtmlBuilder page) {
    List<PipelineLayout> pipelines =
        new ArrayList<>(graph.pipelines().stream().map(PipelineLayout::new).toList());
    pipelines.sort(
        Comparator.<PipelineLayout>comparingInt(pipeline -> pipeline.nodes.size() == 1 ? 0 : 1)
            .thenComparing(LineageSvg::worst)
            .thenComparingInt(pipeline -> -pipeline.nodes.size()));
    List<Double> rules = new ArrayList<>();
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;
    for (PipelineLayout pipeline : pipelines) {
      if (left > 0 && left + pipeline.width > SHELF_WIDTH) {
        left = 0;
        top = height + SHELF_GAP;
        rules.add(MARGIN + top - SHELF_GAP / 2.0);
      }
      pipeline.move(MARGIN + left, MARGIN + top);
      left += pipeline.width;
      width = Math.max(width, left - (COLUMN_STEP - NODE_WIDTH) + 2 * MARGIN);
      height = Math.max(height, top + pipeline.height);
    }
    height += 2 * MARGIN;
    page.add(
        """
        <svg id="graph" role="group" aria-label="Jobs and the datasets that they read and write" \
        width="{}" height="{}" viewBox="0 0 {} {}" data-grid="{} {} {} {}" style="min-width:{}px">
        <marker id="arrow" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" \
        markerUnits="userSpaceOnUse" orient="auto-start-reverse"><path d="M0 0L8 4L0 8z"/></marker>
        """,
        width,
        height,
        width,
        height,
        NODE_WIDTH,
        NODE_HEIGHT,
        COLUMN_STEP,
        ROW_STEP,
        LEAST_SCALE * width);
    for (double y : rules) {
      page.add("<path class=\"rule\" d=\"M0 {}H{}\"/>\n", y, width);
    }
    graph.edges.forEach(edge -> edge(edge, page));
    graph.nodes.forEach(node -> node(node, page));
    page.add("</svg>\n");
  }

  private static Readiness worst(PipelineLayout pipeline) {
    return pipeline.nodes.stream()
        .flatMap(node -> Stream.ofNullable(node.job))
        .map(JobStatus::readiness)
        .min(Comparator.naturalOrder())
        .orElse(Readiness.PASSING);
  }

  private static void edge(Edge edge, HtmlBuilder page) {
    String arrows =
        edge.bothWays ? "forward back" : edge.from.equals(edge.left()) ? "forward" : "back";
    page.add(
        "<path class=\"edge {}\" data-from=\"{}\" data-to=\"{}\" d=\"",
        arrows,
        edge.from.order,
        edge.to.order);
    if (edge.drawn) {
      Node last = edge.left();
      page.add("M{} {}", last.x + NODE_WIDTH, last.y);
      for (Node next : Stream.concat(edge.bends.stream(), Stream.of(edge.right())).toList()) {
        // A short straight end keeps the arrowhead level.
        double end = next.x - (next.isBend() ? 0 : 7);
        double middle = (last.x + NODE_WIDTH + end) / 2;
        page.add(
            "C{} {} {} {} {} {}H{}",
            middle,
            last.y,
            middle,
            next.y,
            end,
            next.y,
            next.x + (next.isBend() ? NODE_WIDTH : 0));
        last = next;
      }
    }
    page.add("\"/>\n");
  }

  private static void node(Node node, HtmlBuilder page) {
    long undrawn = node.edges.stream().filter(edge -> !edge.drawn).count();
    String kind;
    String title = node.name;
    String detail;
    if (node.job != null) {
      kind = "job " + node.job.readiness().key();
      detail =
          node.job.readiness().label()
              + (undrawn > 0 ? " · +" + OutputText.count(undrawn, "shared input") : "");
    } else {
      int cut = node.name.lastIndexOf(node.name.contains("/") ? '/' : '.');
      kind = undrawn > 0 ? "dataset shared" : "dataset";
      title = node.name.substring(cut + 1);
      detail =
          undrawn > 0
              ? "read by " + OutputText.count(undrawn, "job")
              : node.name.substring(0, Math.max(cut, 0));
    }
    page.add(
        """
        <g class="node {}" id="n{}" tabindex="0" transform="translate({} {})"><title>{}</title>\
        <rect width="{}" height="{}" rx="{}"/>\
        """,
        kind,
        node.order,
        node.x,
        node.y - NODE_HEIGHT / 2.0,
        node.name,
        NODE_WIDTH,
        NODE_HEIGHT,
        node.job == null ? 2 : 10);
    List<String> lines = NAME.twoLines(title);
    int y = lines.size() == 1 ? 22 : 15;
    for (String line : lines) {
      page.add("<text x=\"{}\" y=\"{}\">{}</text>", PADDING, y, line);
      y += 13;
    }
    page.add(
        "<text class=\"detail\" x=\"{}\" y=\"{}\">{}</text></g>\n",
        PADDING,
        y,
        DETAIL.oneLine(detail));
  }
}
