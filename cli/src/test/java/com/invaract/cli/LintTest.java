package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LintTest {
  @TempDir Path folder;

  private void contracts(String written, String promised, String read, String wanted)
      throws IOException {
    String dataset = "[{name: %s, location: '%s', schema: {fields: [%s]}}]";
    Files.writeString(
        folder.resolve("producer.yaml"),
        "id: producer\nversion: 1.0.0\noutputs: " + dataset.formatted("o", written, promised));
    Files.writeString(
        folder.resolve("consumer.yml"),
        "id: consumer\nversion: 1.0.0\ninputs: "
            + dataset.formatted("i", read, wanted)
            + "\noutputs: "
            + dataset.formatted("o", "/end", "{name: a, type: long}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name: a, type: long, required: true | name: A, type: bigint, required: true | ''
          name: a, type: long | name: b, type: long | ''
          name: a, type: long | name: b, type: long, required: true | error MISSING_INPUT_FIELD
          name: a, type: long | name: a, type: long, required: true, nullable: true | warning MISSING_INPUT_FIELD
          name: a, type: long | name: a, type: int | error INPUT_FIELD_TYPE_MISMATCH
          name: a, type: "decimal(9,2)" | name: a, type: decimal | ''
          name: a, type: decimal | name: a, type: "decimal(9,2)" | warning INPUT_FIELD_TYPE_MISMATCH
          name: a, type: long | name: a, type: long, nullable: false | error INPUT_FIELD_NULLABILITY_MISMATCH
          name: a, type: long, constraints: [{type: range, gt: 0}] | name: a, type: long, constraints: [{type: range, gte: 0}] | ''
          name: a, type: long | name: a, type: long, constraints: [{type: range, gte: 0}] | error INPUT_CONSTRAINT_NOT_PROMISED
          name: a, type: long, sensitivityTags: [pii] | name: a, type: long | warning INPUT_SENSITIVITY_TAG_MISSING
          name: a, type: "struct<z:int>" | name: a, type: struct, properties: [{name: z, type: int}] | ''
          name: a, type: "struct<z:int>" | name: a, type: struct, properties: [{name: z, type: date}] | error INPUT_FIELD_TYPE_MISMATCH
          name: a, type: struct, properties: [{name: z, type: int, required: true}] | name: a, type: "struct<z:int>" | ''
          """)
  void holdsAnInputToItsProducer(String promised, String wanted, String findings)
      throws IOException {
    contracts("/data", "{" + promised + "}", "/data", "{" + wanted + "}");
    assertThat(String.join(", ", invaract("lint", "--format=json", folder).findings()))
        .isEqualTo(findings);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          columns: a | columns: [a, b] | ''
          columns: [a, b] | columns: a | error INPUT_CONSTRAINT_NOT_PROMISED
          columns: a, scope: write | columns: a | error INPUT_CONSTRAINT_NOT_PROMISED
          columns: a, tolerance: 1 | columns: a | error INPUT_CONSTRAINT_NOT_PROMISED
          """)
  void holdsAnInputsKeyToItsProducer(String promised, String wanted, String findings)
      throws IOException {
    String dataset =
        "[{name: d, location: /data, checks: [{type: unique, %s}],"
            + " schema: {fields: [{name: a, type: long}, {name: b, type: long}]}}]";
    Files.writeString(
        folder.resolve("producer.yaml"),
        "id: producer\nversion: 1.0.0\noutputs: " + dataset.formatted(promised));
    Files.writeString(
        folder.resolve("consumer.yaml"),
        "id: consumer\nversion: 1.0.0\ninputs: "
            + dataset.formatted(wanted)
            + "\noutputs: [{name: o, location: /end, schema: {fields: [{name: a, type: long}]}}]");
    assertThat(String.join(", ", invaract("lint", "--format=json", folder).findings()))
        .isEqualTo(findings);
  }

  @ParameterizedTest
  @CsvSource({
    "s3://b/t, s3a://b//t/, 1",
    "s3://b/t, s3://b/t/dt=2026-01-01, 1",
    "s3://b/t, s3://b/t2, 0",
    "/a/t, file:///a/t, 1",
    "/t, /a/t, 0",
    "db.t, spark_catalog.DB.T, 1",
    "spark_catalog.db.t, db.t, 1",
    "ice.db.t, other.db.t, 0",
    "${lake}/t, s3://lake/t, 1",
    "${unset}/t, ${unset}/t, 1",
    "${unset}/t, ${other}/t, 0",
    "ref://orders, s3://lake/orders, 1",
    "ref://unset, ref://unset, 1",
    "jdbc:postgresql://db/shop/t, jdbc:postgresql://db/shop/T, 1",
    "kafka://a:9092/t, 'kafka://a:9092,b:9092/t', 1"
  })
  void findsTheProducerHoweverItIsSpelled(String written, String read, int status)
      throws IOException {
    contracts(written, "{name: a, type: long}", read, "{name: a, type: date}");
    Path map = Files.writeString(folder.resolve("map.properties"), "orders=${lake}/orders");
    assertThat(invaract("lint", "--var", "lake=s3://lake", "--location-map", map, folder).status())
        .isEqualTo(status);
  }

  @Test
  void appliesEachPolicyToEveryContractBesideABrokenOne() throws IOException {
    contracts("/a", "{name: a, type: long}", "/b", "{name: a, type: long}");
    Files.writeString(folder.resolve("broken.yaml"), "id: [");
    Files.writeString(
        Files.createDirectory(folder.resolve(".github")).resolve("ci.yaml"), "on: push");
    Path policy =
        Files.writeString(
            folder.resolve("policy.yaml"),
            """
            version: "1"
            policies: [{id: owned, type: require_extension, key: owner}]
            exemptions: [{contractId: producer, policyIds: [owned], reason: old, reviewBy: 2027-06-30}]
            """);
    Path overlay =
        Files.writeString(
            folder.resolve("overlay.yaml"),
            "{version: '1', policies: [{id: told, type: require_dataset_description, scope: inputs, mode: warn}]}");
    Function<String, Invocation> on =
        day ->
            invaract(
                "lint",
                "--format=json",
                "--policy",
                policy,
                "--policy",
                overlay,
                "--today",
                day,
                folder);
    Invocation exempt = on.apply("2027-06-30");
    assertThat(exempt.findings())
        .containsExactly(
            "error INVALID_CONTRACT", "error ORG_POLICY_VIOLATION", "warning ORG_POLICY_VIOLATION");
    assertThat(exempt.json().at("/results/1/findings/1/file").asText()).endsWith("consumer.yml");
    assertThat(exempt.json().at("/results/1/findings/1/line").asInt()).isEqualTo(3);
    assertThat(on.apply("2027-07-01").findings()).hasSize(4);
  }
}
