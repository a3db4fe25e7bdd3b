package com.invaract.beam.testing;

import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.run.BeamSdk;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.testing.Checkout;
import com.invaract.verification.notification.testing.EventSchema;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One job under {@code --runner=Invaract}, with a folder of its own. In a contract or an option,
 * {@code $OUT} is where it writes, {@code $D} is that folder, and {@code $IN} holds {@link Orders}.
 * In a list of columns, {@code a long} may be null and {@code a long!} may not.
 */
public final class BeamJob implements BeforeEachCallback, AfterEachCallback {
  private final Map<String, String> options = new LinkedHashMap<>();
  private Path folder;

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    assertThat(System.getenv("NO_GCE_CHECK"))
        .as("NO_GCE_CHECK, which keeps Google's IOs offline")
        .isEqualTo("true");
    folder = Checkout.newFolder(Orders.root(), "job");
    Files.createDirectory(folder.resolve("data"));
    option("runner", "Invaract");
    option("project", "acme-data");
    option(
        "credentialFactoryClass", "org.apache.beam.sdk.extensions.gcp.auth.NoopCredentialFactory");
    option("targetParallelism", "1");
    set(
        "notifyConfig",
        file(
            "notify.properties",
            """
        sink.enabled=true
        sink.class=com.invaract.verification.notification.FileNotificationSink
        sink.property.path=$D/events.jsonl
        """));
  }

  /** Fails on an event that doesn't fit the published schema. */
  @Override
  public void afterEach(ExtensionContext context) {
    events();
  }

  public static String input(String location, String columns, String... keys) {
    return "inputs" + dataset(location, columns, keys);
  }

  public static String output(String location, String columns, String... keys) {
    return "outputs" + dataset(location, columns, keys);
  }

  private static String dataset(String location, String columns, String... keys) {
    List<String> parts = new ArrayList<>(List.of(keys));
    parts.add("name: d%x, location: '%s'".formatted(location.hashCode(), location));
    if (!columns.isEmpty()) {
      parts.add(
          Stream.of(columns.split(", "))
              .map(BeamJob::field)
              .collect(joining(", ", "schema: {fields: [", "]}")));
    }
    return "\n  - {" + String.join(", ", parts) + "}";
  }

  private static String field(String column) {
    String[] words = column.split(" ", 3);
    return "{name: %s, type: '%s', required: true, nullable: %s%s}"
        .formatted(
            words[0],
            words[1].replace("!", ""),
            !words[1].endsWith("!"),
            words.length > 2 ? ", " + words[2] : "");
  }

  /** Takes what {@link #input} and {@link #output} give, and any other top-level lines. */
  public BeamJob under(String... parts) {
    Map<String, String> yaml = new LinkedHashMap<>();
    for (String part : parts) {
      String key = part.split("[:\n]", 2)[0];
      yaml.merge(key, part.substring(key.length()).replaceFirst("^:", ""), String::concat);
    }
    StringBuilder text = new StringBuilder("id: test\nversion: 1.0.0\n");
    yaml.forEach((key, value) -> text.append(key).append(':').append(value).append('\n'));
    return underYaml(text.toString());
  }

  public BeamJob underYaml(String contract) {
    return set("contract", file("contract.yaml", contract));
  }

  /** Sets one of Invaract's options by its key; null takes it away. */
  public BeamJob set(String key, String value) {
    return option(BeamSdk.JAVA.spell(key).substring(2), value);
  }

  public BeamJob with(String... flags) {
    Stream.of(flags).forEach(flag -> set(flag, "true"));
    return this;
  }

  public BeamJob option(String name, String value) {
    options.compute(name, (key, old) -> value == null ? null : fill(value));
    return this;
  }

  public String fill(String text) {
    return text.replace("$OUT", "$D/data/out")
        .replace("$D", folder.toString())
        .replace("$IN", Orders.root() + "/in");
  }

  public String out() {
    return fill("$OUT");
  }

  public String file(String name, String text) {
    try {
      Files.createDirectories(folder.resolve(name).getParent());
      return Files.writeString(folder.resolve(name), fill(text)).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Pipeline build(Consumer<Pipeline> code) {
    String[] args =
        options.entrySet().stream()
            .map(o -> "--" + o.getKey() + "=" + o.getValue())
            .toArray(String[]::new);
    Pipeline pipeline =
        Pipeline.create(PipelineOptionsFactory.fromArgs(args).withValidation().create());
    code.accept(pipeline);
    return pipeline;
  }

  public BeamJob passes(Consumer<Pipeline> code) {
    assertThat(build(code).run().waitUntilFinish()).isEqualTo(PipelineResult.State.DONE);
    return this;
  }

  /** The pipeline is stopped with exactly these types of finding, and no file has changed. */
  public ContractViolationException rejects(Consumer<Pipeline> code, ViolationType... types) {
    List<String> before = files();
    Pipeline pipeline = build(code);
    ContractViolationException rejection =
        catchThrowableOfType(ContractViolationException.class, pipeline::run);
    assertThat(rejection).as("the rejection").isNotNull();
    if (rejection.getCause() != null && !List.of(types).equals(List.of(UNVERIFIABLE_WRITE))) {
      throw rejection;
    }
    assertThat(rejection.result().violations().stream().map(Violation::type).distinct())
        .as(rejection.getMessage())
        .containsExactlyInAnyOrder(types);
    assertThat(files()).isEqualTo(before);
    return rejection;
  }

  /** Every file and directory under {@code $D/data}. */
  public List<String> files() {
    Path data = folder.resolve("data");
    try (Stream<Path> paths = Files.walk(data)) {
      return paths.skip(1).map(path -> data.relativize(path).toString()).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The lines of the text files in {@code $OUT}. */
  public List<String> written() throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(Path.of(out()))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  public List<JsonNode> events() {
    try {
      Path file = folder.resolve("events.jsonl");
      return Files.exists(file)
          ? Files.readAllLines(file).stream().map(EventSchema::valid).toList()
          : List.of();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public JsonNode lastEvent() {
    List<JsonNode> events = events();
    return events.get(events.size() - 1);
  }
}
