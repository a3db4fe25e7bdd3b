package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands make of a compatibility rule, CSV options and a schema that is left out. */
class OptionalKeysCommandsTest {
  @TempDir Path folder;

  @Test
  void aCompatibilityRuleFailsOnABreakingChange() throws IOException {
    String contract =
        "{id: c, version: %s, outputs: [{name: o, location: %s}], rules: [{type: compatibility, mode: backward}]}";
    Path older = Files.writeString(folder.resolve("old.yaml"), contract.formatted("1.0", "/a"));
    Path newer = Files.writeString(folder.resolve("new.yaml"), contract.formatted("2.0", "/b"));
    assertThat(invaract("diff", older, older).status()).isZero();
    assertThat(invaract("diff", older, newer).status()).isEqualTo(1);
    assertThat(invaract("diff", older, newer).out()).contains("'compatibility' rule forbids");
    assertThat(invaract("validate", older).status()).isZero();
    assertThat(invaract("validate", older).out()).contains("no column is checked");
  }

  @Test
  void validateSaysWhenNoOptionChecksTheConstraints() throws IOException {
    String contract =
        "{id: c, version: 1.0, outputs: [{name: o, location: /a, schema: {fields: [{name: n, type: long, constraints: [{type: range, gte: 0}]}]}}]%s}";
    Path idle = Files.writeString(folder.resolve("idle.yaml"), contract.formatted(""));
    Path on =
        Files.writeString(
            folder.resolve("on.yaml"),
            contract.formatted(", enforcement: {staticDataQuality: true}"));
    assertThat(invaract("validate", idle).status()).isZero();
    assertThat(invaract("validate", idle).out()).contains("idle.yaml:1", "constraints are idle");
    assertThat(invaract("validate", on).out()).doesNotContain("constraints are idle");
  }

  @Test
  void lintHoldsCsvOptionsToTheProducers() throws IOException {
    Files.writeString(
        folder.resolve("producer.yaml"),
        "{id: p, version: 1.0, outputs: [{name: o, location: /data, csv: {sep: ';', header: yes}}]}");
    Files.writeString(
        folder.resolve("consumer.yaml"),
        """
        id: c
        version: 1.0
        inputs: [{name: i, location: /data, csv: {sep: ',', header: true, quote: x}, schema: {fields: [{name: a, required: true}]}}]
        outputs: [{name: o, location: /end, schema: {fields: [{name: a}]}}]
        """);
    assertThat(invaract("lint", "--format=json", folder).findings())
        .filteredOn(finding -> finding.contains("INPUT"))
        .containsExactlyInAnyOrder(
            "error INPUT_CSV_OPTIONS_MISMATCH",
            "warning INPUT_CSV_OPTIONS_MISMATCH",
            "warning MISSING_INPUT_FIELD");
  }
}
