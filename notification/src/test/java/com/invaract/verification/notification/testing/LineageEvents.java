package com.invaract.verification.notification.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.JsonSchema;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads OpenLineage events with the official client, and fails on one that breaks a schema. */
public final class LineageEvents {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final JsonSchema RUN_EVENT =
      EventSchema.compile(
          EventSchema.read("notification/src/test/resources/openlineage-run-event.schema.json"));
  private static final JsonSchema CONTRACT_FACET =
      EventSchema.compile(
          EventSchema.closed(
              EventSchema.read("schemas/openlineage/v1/contract-run-facet.schema.json")));

  private LineageEvents() {}

  public static List<OpenLineage.RunEvent> in(Path file) {
    try {
      return Files.readAllLines(file).stream().map(LineageEvents::read).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each standard facet must name the version of its schema that the client writes. */
  public static OpenLineage.RunEvent read(String line) {
    OpenLineage.RunEvent event = OpenLineageClientUtils.runEventFromJson(line);
    try {
      JsonNode sent = JSON.readTree(line);
      assertThat(RUN_EVENT.validate(sent)).isEmpty();
      assertThat(CONTRACT_FACET.validate(sent.at("/run/facets/invaract_contract"))).isEmpty();
      JsonNode kept = JSON.readTree(OpenLineageClientUtils.toJson(event));
      assertThat(kept.findValuesAsText("_schemaURL"))
          .containsExactlyInAnyOrderElementsOf(sent.findValuesAsText("_schemaURL"));
      assertThat(kept.get("schemaURL")).isEqualTo(sent.get("schemaURL"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return event;
  }

  /** Invaract's own facet. */
  public static JsonNode contractFacet(OpenLineage.RunEvent event) {
    return JSON.valueToTree(
        event
            .getRun()
            .getFacets()
            .getAdditionalProperties()
            .get("invaract_contract")
            .getAdditionalProperties());
  }

  /** Each assertion about the event's output, as {@code type column success}. */
  public static List<String> assertions(OpenLineage.RunEvent event) {
    OpenLineage.DatasetFacet facet =
        event
            .getOutputs()
            .get(0)
            .getFacets()
            .getAdditionalProperties()
            .get("dataQualityAssertions");
    List<String> shown = new ArrayList<>();
    for (JsonNode each :
        JSON.<JsonNode>valueToTree(facet.getAdditionalProperties().get("assertions"))) {
      shown.add(
          each.get("assertion").asText()
              + " "
              + each.path("column").asText("-")
              + " "
              + each.get("success"));
    }
    return shown;
  }

  /**
   * Each edge as {@code output <- directory.field SUBTYPE}, with {@code *} for the whole output.
   */
  public static List<String> edges(OpenLineage.RunEvent event) {
    OpenLineage.ColumnLineageDatasetFacet lineage =
        event.getOutputs().get(0).getFacets().getColumnLineage();
    List<String> edges = new ArrayList<>();
    lineage
        .getFields()
        .getAdditionalProperties()
        .forEach((column, from) -> add(column, from.getInputFields(), edges));
    add("*", lineage.getDataset(), edges);
    return edges;
  }

  private static void add(String column, List<OpenLineage.InputField> inputs, List<String> edges) {
    for (OpenLineage.InputField input : inputs) {
      String source = input.getName().replaceFirst(".*/", "") + "." + input.getField();
      input
          .getTransformations()
          .forEach(
              use ->
                  edges.add(
                      column
                          + " <- "
                          + source
                          + " "
                          + use.getSubtype()
                          + (use.getMasking() ? " masked" : "")));
    }
  }
}
