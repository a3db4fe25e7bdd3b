package com.invaract.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.invaract.contract.internal.ProblemCollector;
import com.invaract.contract.internal.yaml.YamlNode;
import com.invaract.contract.internal.yaml.YamlReader;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Contracts and policies for tests. Each that is read through here must fit its JSON Schema. */
final class Samples {
  static final String HEAD = "id: job\nversion: 1.0.0\n";
  static final String OUTPUT =
      "outputs: [{name: out, location: /out, schema: {fields: [{name: a}]}}]\n";
  static final String MINIMAL = HEAD + OUTPUT;
  static final JsonSchema CONTRACT_SCHEMA = schema("contract");
  static final JsonSchema POLICY_SCHEMA = schema("policy");

  private Samples() {}

  /** A contract whose first field stands on line 8, and each further one on the next. */
  static String withFields(String... fields) {
    return HEAD
        + "outputs:\n- name: out\n  location: /out\n  schema:\n    fields:\n"
        + Stream.of(fields).map(field -> "    - " + field + "\n").collect(joining());
  }

  static Contract contract(String text) {
    Contract contract = ContractParser.parse(text, "c.yaml");
    assertThat(schemaFaults(CONTRACT_SCHEMA, text)).isEmpty();
    return contract;
  }

  static OrgPolicy policy(String text) {
    OrgPolicy policy = OrgPolicyParser.parse(text, "p.yaml");
    assertThat(schemaFaults(POLICY_SCHEMA, text)).isEmpty();
    return policy;
  }

  static List<String> faults(String text) {
    return faults(() -> ContractParser.parse(text, "c.yaml"));
  }

  static List<String> faults(ThrowingCallable reading) {
    InvalidFileException thrown = catchThrowableOfType(InvalidFileException.class, reading);
    assertThat(thrown).as("the file is refused").isNotNull();
    return lines(thrown.problems());
  }

  static List<String> lines(List<Problem> problems) {
    return problems.stream().map(Problem::toString).toList();
  }

  static FileOpener files(Map<String, String> texts) {
    return name -> {
      if (!texts.containsKey(name)) {
        throw new NoSuchFileException(name);
      }
      return new ByteArrayInputStream(texts.get(name).getBytes(StandardCharsets.UTF_8));
    };
  }

  static List<String> schemaFaults(JsonSchema schema, String text) {
    Object tree = asEditorsSeeIt(YamlReader.read(text, "sample", new ProblemCollector()).node());
    return schema.validate(new ObjectMapper().valueToTree(tree)).stream()
        .map(String::valueOf)
        .toList();
  }

  static String projectFile(String path) {
    try {
      return Files.readString(Path.of("..", path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object asEditorsSeeIt(YamlNode node) {
    if (node instanceof YamlNode.Mapping mapping) {
      Map<String, Object> map = new LinkedHashMap<>();
      mapping.entries().forEach((key, value) -> map.put(key, asEditorsSeeIt(value)));
      return map;
    }
    if (node instanceof YamlNode.Sequence sequence) {
      return sequence.items().stream().map(Samples::asEditorsSeeIt).toList();
    }
    YamlNode.Scalar scalar = (YamlNode.Scalar) node;
    if (scalar.plain() && scalar.text().matches("true|false")) {
      return Boolean.valueOf(scalar.text());
    }
    if (scalar.plain() && scalar.text().matches("-?[0-9]+(\\.[0-9]+)?")) {
      return new BigDecimal(scalar.text());
    }
    return scalar.isNull() ? null : scalar.text();
  }

  private static JsonSchema schema(String name) {
    return JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012)
        .getSchema(projectFile("schemas/" + name + "/v1/" + name + ".schema.json"));
  }
}
