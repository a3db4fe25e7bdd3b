package com.invaract.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/** One run of the command line, in this JVM. */
record Invocation(int status, String out, String err) {
  static Invocation invaract(Object... args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int status =
        Main.run(
            new PrintWriter(out),
            new PrintWriter(err),
            Stream.of(args).map(String::valueOf).toArray(String[]::new));
    return new Invocation(status, out.toString(), err.toString());
  }

  static Document xml(String text) throws Exception {
    return DocumentBuilderFactory.newInstance()
        .newDocumentBuilder()
        .parse(new InputSource(new StringReader(text)));
  }

  JsonNode json() throws IOException {
    return new ObjectMapper().readTree(out);
  }

  /** Each as {@code severity TYPE}, from the JSON form. */
  List<String> findings() throws IOException {
    return json().findParents("severity").stream()
        .map(finding -> finding.get("severity").asText() + " " + finding.get("type").asText())
        .toList();
  }
}
