package com.invaract.benchmarks.driver;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a file of OpenLineage events says of each output.
 *
 * @param datasets for each output, its own names and those of its inputs, symlinks included
 * @param subtypes by edge, such as {@code q3.c0 <- item.i_brand}. The column {@code *} stands for
 *     the output as a whole
 */
record ReportedLineage(Map<String, Set<String>> datasets, Map<String, Set<String>> subtypes) {
  static ReportedLineage in(Path file) throws IOException {
    ReportedLineage lineage = new ReportedLineage(new TreeMap<>(), new TreeMap<>());
    ObjectMapper json = new ObjectMapper();
    for (String line : Files.readAllLines(file)) {
      JsonNode event = json.readTree(line);
      for (JsonNode output : event.path("outputs")) {
        if (output.path("facets").has("schema")) {
          lineage.add(output, event.path("inputs"));
        }
      }
    }
    return lineage;
  }

  private void add(JsonNode output, JsonNode inputs) {
    String table = shortName(output);
    Set<String> names = datasets.computeIfAbsent(table, key -> new TreeSet<>());
    addNames(output, names);
    inputs.forEach(input -> addNames(input, names));
    JsonNode columns = output.at("/facets/columnLineage");
    columns
        .path("fields")
        .fields()
        .forEachRemaining(
            column -> addEdges(table, column.getKey(), column.getValue().path("inputFields")));
    addEdges(table, "*", columns.path("dataset"));
  }

  private void addEdges(String table, String column, JsonNode sources) {
    for (JsonNode source : sources) {
      String field = shortName(source) + "." + source.path("field").asText();
      subtypes
          .computeIfAbsent(table + "." + column + " <- " + field, edge -> new TreeSet<>())
          .addAll(source.findValuesAsText("subtype"));
    }
  }

  private static void addNames(JsonNode dataset, Set<String> names) {
    names.add(dataset.path("namespace").asText() + " " + dataset.path("name").asText());
    dataset.at("/facets/symlinks/identifiers").forEach(link -> addNames(link, names));
  }

  private static String shortName(JsonNode dataset) {
    return dataset.path("name").asText().replaceFirst(".*/", "");
  }
}
