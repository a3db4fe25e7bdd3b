package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.invaract.cli.internal.report.ProgressLine;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class EventFilesTest {
  private static final List<String> LINES = new Events("Zoë", 1).ready("/out", "/in").lines;
  private static final String PLAIN = String.join("\n", LINES) + "\n";
  private static final String ARRAY = "[" + String.join(",", LINES) + "]";

  @TempDir Path folder;

  private Invocation report(byte[] bytes) throws IOException {
    return invaract("report", "--format=json", Files.write(folder.resolve("events"), bytes));
  }

  private static String pretty(String json) throws IOException {
    return new ObjectMapper().readTree(json).toPrettyString();
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static Stream<Arguments> forms() throws IOException {
    String blocks = pretty(LINES.get(0)) + "\n" + pretty(LINES.get(1));
    return Stream.of(
        arguments("BOM and CRLF", ("\uFEFF" + PLAIN.replace("\n", "\r\n")).getBytes(UTF_8)),
        arguments("CR", PLAIN.replace("\n", "\r").getBytes(UTF_8)),
        arguments("blank lines", ("\n " + PLAIN.replace("\n", "\n\n\t")).getBytes(UTF_8)),
        arguments("no line ends", PLAIN.replace("\n", "").getBytes(UTF_8)),
        arguments("UTF-16", ("\uFEFF" + PLAIN).getBytes(UTF_16LE)),
        arguments("UTF-16 without a BOM", PLAIN.getBytes(UTF_16BE)),
        arguments("gzip", gzip(PLAIN)),
        arguments("pretty", blocks.getBytes(UTF_8)),
        arguments("array", ARRAY.getBytes(UTF_8)),
        arguments("array, one to a line", ARRAY.replace("},{\"", "},\n{\"").getBytes(UTF_8)),
        arguments(
            "array, as jq prints it",
            ("[\n" + blocks.replace("\n}\n", "\n},\n").indent(2) + "]").getBytes(UTF_8)),
        arguments("array, as Jackson prints it", pretty(ARRAY).getBytes(UTF_8)),
        arguments("log", PLAIN.replaceAll("(?m)^\\{", "26/01/01 INFO Sink: {").getBytes(UTF_8)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void readsEachFormAlike(String form, byte[] bytes) throws IOException {
    assertThat(report(bytes).out())
        .as(form)
        .isEqualTo(report(PLAIN.getBytes(UTF_8)).out())
        .contains("READY", "Zoë");
  }

  @Test
  void readsAFolderOfSingleEvents() throws IOException {
    Path day = Files.createDirectories(folder.resolve("2026/01"));
    Files.writeString(day.resolve("a.json"), LINES.get(0));
    Files.writeString(folder.resolve("b.json"), LINES.get(1));
    Files.writeString(day.resolve(".a.json.crc"), "crc");
    Files.writeString(day.resolve("_SUCCESS"), "");
    Invocation report = invaract("report", "--format=json", folder);
    assertThat(report.findings()).isEmpty();
    assertThat(report.json().get("events").asInt()).isEqualTo(2);
  }

  @Test
  void aTearAnywhereCostsOnlyThatEvent() throws IOException {
    String other = new Events("other", 1).validation("FAILED", "x").lines.get(0);
    for (int cut = 1; cut < other.length(); cut += 7) {
      for (String gap : List.of("", "\n")) {
        Invocation report = report((other.substring(0, cut) + gap + PLAIN).getBytes(UTF_8));
        assertThat(report.findings()).as("cut at %s", cut).containsExactly("warning SKIPPED_LINE");
        assertThat(report.status()).isZero();
      }
    }
  }

  @Test
  void countsAndNamesForeignLines() throws IOException {
    String foreign =
        String.join(
            "\n",
            "hello",
            "{\"a\":1}",
            "{\"eventType\":\"NEW\"}",
            "{\"eventType\":\"WRITE\",\"schemaVersion\":2}",
            "{\"a\":".repeat(5000),
            "[]x",
            "x".repeat(20_100_000));
    JsonNode json = report((PLAIN + foreign + "\nx".repeat(200)).getBytes(UTF_8)).json();
    assertThat(json.get("exitStatus").asInt()).isZero();
    assertThat(json.get("skippedLines").asInt()).isEqualTo(207);
    assertThat(json.findValuesAsText("line"))
        .startsWith("3", "4", "5", "6", "7", "8", "9")
        .hasSize(101);
  }

  @Test
  void keepsWhatComesBeforeTheEndOfACutGzipFile() throws IOException {
    byte[] whole = gzip(PLAIN);
    Invocation report = report(Arrays.copyOf(whole, whole.length - 4));
    assertThat(report.findings()).containsExactly("warning SKIPPED_LINE");
    assertThat(report.json().get("events").asInt()).isEqualTo(2);
  }

  @Test
  void noEventsIsNoPass() throws IOException {
    assertThat(report(new byte[0]).findings()).containsExactly("error NO_EVENTS");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void showsProgressOnlyOnATerminal(boolean terminal) {
    StringWriter err = new StringWriter();
    try (ProgressLine progress = new ProgressLine(new PrintWriter(err), terminal)) {
      progress.accept(9_999);
      progress.accept(10_000);
    }
    assertThat(err.toString().strip()).isEqualTo(terminal ? "10,000 events read" : "");
  }
}
