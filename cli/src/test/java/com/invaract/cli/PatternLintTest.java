package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternLintTest {
  private static final String SCHEMA = "schema: {fields: [{name: a}]}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /e/t_{date}   | /e/t_{date}    | true
          /e/t_{date}   | /e/t_20261225  | true
          /e/t_20261225 | /e/t_{date}    | true
          /e/t_*        | /e/t_{date}    | true
          /e/t_{date}   | /e/t_*         | true
          /e/a/b        | /e/**          | true
          /e/m/**       | /e/m           | true
          ${lake}/t_1   | ${lake}/t_*    | true
          dw.t_{id}     | DW.t_*         | true
          /e/t_{date}   | /e/t_v2        | false
          /e/t_{date}   | /e/t_{id}      | false
          """)
  void aConsumerMeetsItsProducerThroughPatterns(String written, String read, boolean meet)
      throws IOException {
    assertThat(
            lint(
                "location: '" + written + "', format: csv",
                "location: '" + read + "', format: json"))
        .isEqualTo(meet ? List.of("error INPUT_FORMAT_MISMATCH") : List.of());
  }

  @Test
  void anInputThatMustBeReadIsWarnedOfAnOptionalProducer() throws IOException {
    assertThat(lint("location: /e, optional: true", "location: /e"))
        .containsExactly("warning MISSING_INPUT");
    assertThat(lint("location: /e, optional: true", "location: /e, optional: true")).isEmpty();
  }

  private List<String> lint(String output, String input) throws IOException {
    Files.writeString(
        folder.resolve("producer.yaml"),
        "{id: p, version: 1.0, outputs: [{name: o, %s, %s}]}".formatted(output, SCHEMA));
    Files.writeString(
        folder.resolve("consumer.yaml"),
        "{id: c, version: 1.0, inputs: [{name: i, %s, %s}], outputs: [{name: o, location: /end, %s}]}"
            .formatted(input, SCHEMA, SCHEMA));
    return invaract("lint", "--format=json", folder).findings();
  }
}
