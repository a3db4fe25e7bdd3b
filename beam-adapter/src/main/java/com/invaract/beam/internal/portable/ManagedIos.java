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
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** {@code Managed}, and the schema transforms that it stands for. No catalog is asked anything. */
final class ManagedIos {
  private static final Pattern KNOWN =
      Pattern.compile(
          "beam:schematransform:org\\.apache\\.beam:(iceberg|kafka|jdbc|postgres|mysql|sql_server)(?:_cdc)?_(read|write):v1");
  private static final Pattern WRITES = Pattern.compile("(?i)write|insert|update|delete");

  private ManagedIos() {}

  static StepRole ofManaged(PortableTransform transform, JsonNode managed) {
    return of(
        transform,
        managed.path("transform_identifier").asText(),
        parse(managed.path("config").asText("")));
  }

  static StepRole of(PortableTransform transform, String urn, JsonNode config) {
    Matcher known = KNOWN.matcher(urn);
    if (!known.matches()) {
      return WRITES.matcher(urn).find() ? new StepRole.UnknownSink() : new StepRole.Compute();
    }
    boolean reads = known.group(2).equals("read");
    String store = known.group(1);
    String key = store.equals("iceberg") ? "table" : store.equals("kafka") ? "topic" : "jdbc_url";
    Optional<String> name = PortableTransform.text(config.path(key));
    if (name.isEmpty()) {
      return reads
          ? new StepRole.OpaqueSource()
          : new StepRole.UnverifiableSink(
              "does not state its " + key + " in the pipeline",
              "Give the write its " + key + " in config, not in config_url.",
              null);
    }
    JsonNode servers = config.path("bootstrap_servers");
    return switch (store) {
      case "iceberg" ->
          reads
              ? readIceberg(transform, config, name.get())
              : writeIceberg(transform, config, name.get());
      case "kafka" ->
          reads
              ? ExternalKafka.read(servers, List.of(name.get()), config)
              : ExternalKafka.write(servers, config);
      default ->
          reads
              ? ExternalJdbc.ofManaged(config).read(transform)
              : ExternalJdbc.ofManaged(config).write(transform);
    };
  }

  private static StepRole readIceberg(PortableTransform transform, JsonNode config, String name) {
    return new StepRole.Source(
        dataset(config, name), selects(config) ? null : transform.outputColumns());
  }

  private static StepRole writeIceberg(PortableTransform transform, JsonNode config, String name) {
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
