package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.spi.Sha256;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class ReportPageTest {
  @TempDir Path folder;

  private String page(Events... runs) throws IOException {
    Path page = folder.resolve("report.html");
    assertThat(
            invaract("report", "--html", page, Events.save(folder.resolve("events.jsonl"), runs))
                .err())
        .isEmpty();
    return Files.readString(page);
  }

  private static String between(String page, String start, String end) {
    return page.substring(page.indexOf(start) + start.length(), page.indexOf(end));
  }

  private static List<Element> elements(String page, String tag) throws Exception {
    Document svg = Invocation.xml("<svg" + between(page, "<svg", "</svg>") + "</svg>");
    NodeList found = svg.getElementsByTagName(tag);
    return IntStream.range(0, found.getLength()).mapToObj(i -> (Element) found.item(i)).toList();
  }

  @Test
  void namesStayText() throws Exception {
    String name = "</script><img src=x onerror=\"f()\">&amp;{}%s";
    String page =
        page(
            new Events(name, 1).validation("FAILED", name + "\u001b[2J\n").write("/a/<b>", null),
            new Events("b", 1).validation("PASSED"));
    assertThat(page).doesNotContain("<img", "<b></").containsOnlyOnce("</script>");
    assertThat(elements(page, "title"))
        .extracting(Element::getTextContent)
        .containsExactly(name, "/a/<b>");
    Path events = folder.resolve("events.jsonl");
    assertThat(invaract("report", events).out())
        .contains("orders.yaml:12: error: " + name, "\\u001b[2J\\n")
        .doesNotContain("\u001b");
    assertThat(
            Invocation.xml(invaract("report", "--format=junit", events).out())
                .getDocumentElement()
                .getTextContent())
        .contains(name);
  }

  @Test
  void loadsNothingAndAllowsOnlyItsOwnScript() throws IOException {
    String page = page(new Events("a", 1).ready("/out"));
    String hash =
        Base64.getEncoder().encodeToString(Sha256.of(between(page, "<script>", "</script>")));
    assertThat(page)
        .contains("default-src 'none'", "script-src 'sha256-" + hash + "'", "1 of 1 job is ready")
        .doesNotContain("http:", "https:", " src=");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 300})
  void drawsEveryJobAndNoBoxOverAnother(int count) throws Exception {
    Random random = new Random(count);
    Events[] runs = new Events[count];
    // Inputs are picked freely, so there are cycles and jobs that rewrite their own input.
    Arrays.setAll(
        runs,
        i ->
            new Events("job" + i, 1)
                .ready("/t" + i, "/t" + random.nextInt(count), "/shared" + random.nextInt(9)));
    String page = page(runs);
    Element svg = elements(page, "svg").get(0);
    Rectangle2D canvas = new Rectangle2D.Double(0, 0, number(svg, "width"), number(svg, "height"));
    List<Rectangle2D> boxes = new ArrayList<>();
    for (Element rect : elements(page, "rect")) {
      String[] at = ((Element) rect.getParentNode()).getAttribute("transform").split("[( )]", -1);
      Rectangle2D box =
          new Rectangle2D.Double(
              Double.parseDouble(at[1]),
              Double.parseDouble(at[2]),
              number(rect, "width"),
              number(rect, "height"));
      assertThat(canvas.contains(box) && boxes.stream().noneMatch(box::intersects))
          .as("%s", box)
          .isTrue();
      boxes.add(box);
    }
    assertThat(elements(page, "g"))
        .filteredOn(node -> node.getAttribute("class").contains("job"))
        .hasSize(count);
  }

  private static double number(Element element, String attribute) {
    return Double.parseDouble(element.getAttribute(attribute));
  }

  @Test
  void neverOverwritesAnEventFile() throws IOException {
    Events run = new Events("a", 1).ready("/out");
    Path first = Events.save(folder.resolve("1.jsonl"), run);
    assertThat(
            invaract("report", "--html", first, Events.save(folder.resolve("2.jsonl"), run))
                .status())
        .isEqualTo(2);
    assertThat(Files.readAllLines(first)).isEqualTo(run.lines);
  }
}
