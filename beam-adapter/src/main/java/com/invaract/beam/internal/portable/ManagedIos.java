package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.invaract.beam.internal.dataset.TableDatasets;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.beam.internal.run.BeamEngine;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.SaveMode;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** {@code Managed}, and the schema transforms that it stands for. No catalog is asked anything. */
final class ManagedIos {
  private static final String ICEBERG = "beam:schematransform:org.apache.beam:iceberg_";
  private static final Pattern WRITES = Pattern.compile("(?i)write|insert|update|delete");

  private ManagedIos() {}

  static StepRole ofManaged(PortableTransform transform, JsonNode managed) {
    return of(
        transform,
        managed.path("transform_identifier").asText(),
        parse(managed.path("config").asText("")));
  }

  static StepRole of(PortableTransform transform, String urn, JsonNode config) {
    Optional<String> table = PortableTransform.text(config.path("table"));
    return switch (urn) {
      case ICEBERG + "read:v1", ICEBERG + "cdc_read:v1" ->
          table
              .<StepRole>map(
                  name ->
                      new StepRole.Source(
                          dataset(config, name),
                          selects(config) ? null : transform.outputColumns()))
              .orElseGet(StepRole.OpaqueSource::new);
      case ICEBERG + "write:v1" ->
          table.map(name -> write(transform, config, name)).orElseGet(ManagedIos::unstated);
      default -> WRITES.matcher(urn).find() ? new StepRole.UnknownSink() : new StepRole.Compute();
    };
  }

  private static StepRole write(PortableTransform transform, JsonNode config, String name) {
    // Managed fills the fields of each row into a template, such as db.orders_{country}.
    if (name.contains("{")) {
      return StepRole.UnverifiableSink.computed();
    }
    List<Member> fields = transform.inputColumns();
    // The table may exist, with a partitioning of its own.
    return new StepRole.Sink(
        Destination.of(
            dataset(config, name),
            fields == null ? null : selected(fields, config),
            SaveMode.APPEND,
            null));
  }

  private static StepRole unstated() {
    return new StepRole.UnverifiableSink(
        "does not state its table in the pipeline",
        "Give the write its table in config, not in config_url.",
        null);
  }

  private static boolean selects(JsonNode config) {
    return config.hasNonNull("keep") || config.hasNonNull("drop");
  }

  private static @Nullable List<Member> selected(List<Member> fields, JsonNode config) {
    if (config.hasNonNull("only")) {
      return fields.stream()
          .filter(field -> field.name().equals(config.path("only").asText()))
          .flatMap(
              field ->
                  field.type() instanceof DataType.StructOf row
                      ? Stream.of(row.members())
                      : Stream.empty())
          .findFirst()
          .orElse(null);
    }
    List<String> kept = PortableTransform.texts(config.path("keep"));
    List<String> dropped = PortableTransform.texts(config.path("drop"));
    return fields.stream()
        .filter(
            field ->
                (kept.isEmpty() || kept.contains(field.name())) && !dropped.contains(field.name()))
        .toList();
  }

  private static DatasetRef dataset(JsonNode config, String name) {
    JsonNode properties = config.path("catalog_properties");
    return TableDatasets.iceberg(
        config.path("catalog_name").asText(BeamEngine.UNNAMED_CATALOG),
        properties.path("uri").asText(properties.path("warehouse").textValue()),
        List.of(name.split("\\.", -1)),
        null);
  }

  private static JsonNode parse(String yaml) {
    try {
      Object config = new Load(LoadSettings.builder().build()).loadFromString(yaml);
      return config == null ? MissingNode.getInstance() : new ObjectMapper().valueToTree(config);
    } catch (YamlEngineException e) {
      // Its message quotes the text, which may hold a secret. The IO then states nothing.
      return MissingNode.getInstance();
    }
  }
}
