package com.invaract.contract;

import static com.invaract.contract.Samples.HEAD;
import static com.invaract.contract.Samples.MINIMAL;
import static com.invaract.contract.Samples.contract;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.withFields;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ContractLimitsTest {
  @Test
  void stopsReadingAFileThatNeverEnds() {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return ' ';
          }

          @Override
          public int read(byte[] buffer, int offset, int length) {
            return length;
          }
        };
    assertThat(faults(() -> ContractParser.using(name -> endless).read("c.yaml")))
        .containsExactly("c.yaml: the file is larger than the limit of 16 MB");
  }

  @Test
  void allowsAHundredLevelsAndNoMore() {
    assertThat(contract(MINIMAL + "deep: " + nested(99, "")).extensions()).containsKey("deep");
    for (String deeper :
        List.of(
            nested(100, ""),
            "[".repeat(500_000),
            "\t" + "[".repeat(500_000),
            "\n" + "- ".repeat(500_000),
            "[&a " + nested(60, "") + ", " + nested(60, "*a") + "]")) {
      assertThat(faults(MINIMAL + "deep: " + deeper))
          .singleElement()
          .asString()
          .contains("limit of 100 levels");
    }
    assertThat(faults(withFields("{name: a, type: " + "array<".repeat(100_000) + "}")))
        .singleElement()
        .asString()
        .contains("limit of 100 levels");
  }

  private static String nested(int depth, String inside) {
    return "[".repeat(depth) + inside + "]".repeat(depth);
  }

  @Test
  void refusesAliasesThatExpandTooFar() {
    StringBuilder doubling = new StringBuilder(MINIMAL + "x-0: &a0 [a]\n");
    for (int i = 1; i < 80; i++) {
      doubling.append("x-%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    String longText =
        MINIMAL + "a: &a " + "x".repeat(100_000) + "\nb: [" + "*a,".repeat(1_000) + "]";
    for (String text : List.of(doubling.toString(), longText)) {
      assertThat(faults(text)).singleElement().asString().contains("limit of a million nodes");
    }
  }

  @Test
  void refusesRegularExpressionsThatAreTooLongOrDeep() {
    String field = "{name: a, constraints: [{type: pattern, regex: '%s'}]}";
    assertThat(faults(withFields(field.formatted("a".repeat(20_001)))).get(0))
        .contains("limit of 20,000");
    assertThat(faults(withFields(field.formatted("(".repeat(20_000)))).get(0))
        .contains("not a regular expression");
  }

  @Test
  void stopsAfterAThousandFaults() {
    String[] fields = IntStream.range(0, 5_000).mapToObj(i -> "type: long").toArray(String[]::new);
    assertThat(faults(withFields(fields)))
        .hasSize(1_001)
        .last()
        .isEqualTo("stopped after 1000 faults");
  }

  @Test
  void readsAThousandDatasetsThatShareAnAnchor() {
    String outputs =
        IntStream.range(0, 1_000)
            .mapToObj(i -> "- {name: o%d, location: /o%d, schema: *schema}\n".formatted(i, i))
            .collect(joining());
    assertThat(
            contract(HEAD + "x-s: &schema {fields: [{name: a}]}\noutputs:\n" + outputs).outputs())
        .hasSize(1_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a", "ab"})
  void readsALongValueWhereverItsSurrogatePairsFall(String key) {
    String value = "😀".repeat(600_000);
    Contract contract = ContractParser.parse(MINIMAL + key + ": " + value, "c.yaml");
    assertThat(value.equals(contract.extensions().get(key))).isTrue();
  }
}
