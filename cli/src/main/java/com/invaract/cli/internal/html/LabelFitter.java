package com.invaract.cli.internal.html;

import com.invaract.cli.internal.output.OutputText;
import java.util.Arrays;
import java.util.List;

/** Fits names into a box that is {@code room} ems wide. */
record LabelFitter(double room) {
  /** Breaks after a separator where one falls in the second half of the line. */
  List<String> twoLines(String name) {
    int[] points = OutputText.visible(name).codePoints().toArray();
    int end = 0;
    int separator = 0;
    for (double used = 0; end < points.length && used + ems(points[end]) <= room; end++) {
      used += ems(points[end]);
      separator = "_-./ ".indexOf(points[end]) >= 0 ? end + 1 : separator;
    }
    if (end == points.length) {
      return List.of(new String(points, 0, end));
    }
    int cut = separator > end / 2 ? separator : end;
    return List.of(
        new String(points, 0, cut), oneLine(new String(points, cut, points.length - cut)));
  }

  /** Cuts the middle out of what would overflow, since names differ most at their ends. */
  String oneLine(String name) {
    int[] points = OutputText.visible(name).codePoints().toArray();
    if (Arrays.stream(points).mapToDouble(LabelFitter::ems).sum() <= room) {
      return new String(points, 0, points.length);
    }
    int head = 0;
    int tail = points.length;
    for (double used = 1; used < room - 0.6; ) {
      used += ems(head < points.length - tail ? points[head++] : points[--tail]);
    }
    return new String(points, 0, head) + "…" + new String(points, tail, points.length - tail);
  }

  /** A generous guess at a character's width in a sans-serif font. */
  private static double ems(int c) {
    if (c >= 0x1100 || "mwMW@".indexOf(c) >= 0) {
      return 1;
    }
    return "ijlft.,:;/' ·".indexOf(c) >= 0 ? 0.34 : Character.isUpperCase(c) ? 0.72 : 0.58;
  }
}
