package com.invaract.sparkadapter.internal.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.notification.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each query in a page's tables under the page's first contract. */
class LogicDocsTest {
  private static final Map<String, String> FIXTURES =
      Map.of("orders", "o", "customers", "c", "calendar", "d");
  private static final Pattern EXAMPLE =
      Pattern.compile("(?m)^\\| `((?:SELECT|WITH) .*?)` \\| (.*?) \\|");

  @ParameterizedTest
  @ValueSource(strings = {"rules.md", "lineage.md"})
  void findingsAreAsShown(String name) throws IOException {
    String page = page(name);
    assertExamples(
        page,
        query -> {
          var result = Checked.check(contract(page), query, Check.ROLE_CONSISTENCY);
          return result.passed()
              ? "passes"
              : Checked.types(result).stream().map(Enum::name).collect(joining(", "));
        });
  }

  @Test
  void verdictsAreAsShown() throws IOException {
    String page = page("proofs.md");
    assertExamples(
        page,
        query ->
            Checked.check(contract(page), query, Check.STATIC_DATA_QUALITY)
                .dataQuality()
                .get(0)
                .verdict()
                .toString());
  }

  @Test
  void fingerprintsChangeAsShown() throws IOException {
    Fingerprints base = fingerprints("SELECT id, id + 1 AS n FROM o");
    assertExamples(
        page("fingerprints.md"),
        query -> {
          Fingerprints prints = fingerprints(query);
          List<String> changed = new ArrayList<>(prints.outputs().keySet());
          changed.removeIf(
              column -> prints.outputs().get(column).equals(base.outputs().get(column)));
          if (!prints.overall().equals(base.overall())) {
            changed.add(0, "overall");
          }
          return changed.isEmpty() ? "same" : "changes " + String.join(", ", changed);
        });
  }

  @Test
  void theCustomRuleIsTheOneThatIsTested() throws IOException {
    String source =
        Files.readString(
            Checkout.file(
                "spark-adapter/src/test/java/"
                    + CustomRuleTest.class.getName().replace('.', '/')
                    + ".java"));
    assertThat(source.replace("static ", ""))
        .containsIgnoringWhitespaces(block(page("rules.md"), "java"));
  }

  private static void assertExamples(String page, UnaryOperator<String> outcome) {
    assertThat(EXAMPLE.matcher(page).results())
        .hasSizeGreaterThan(3)
        .allSatisfy(
            row ->
                assertThat(outcome.apply(onFixtures(row.group(1), "\\b%s\\b", "%s")))
                    .as(row.group(1))
                    .isEqualTo(row.group(2).replace("`", "")));
  }

  private static Fingerprints fingerprints(String query) {
    return Checked.check(
            Checked.contract("{name: id, type: long}", ""), query, Check.COMPUTE_FINGERPRINT)
        .fingerprints();
  }

  private static Contract contract(String page) {
    return ContractParser.parse(
        onFixtures(block(page, "yaml"), "location: \\w+\\.%s", "location: %s"), "page");
  }

  private static String onFixtures(String text, String from, String to) {
    String result = text;
    for (var fixture : FIXTURES.entrySet()) {
      result =
          result.replaceAll(from.formatted(fixture.getKey()), to.formatted(fixture.getValue()));
    }
    return result;
  }

  private static String block(String page, String language) {
    int start = page.indexOf("```" + language) + language.length() + 3;
    return page.substring(start, page.indexOf("```", start));
  }

  private static String page(String name) throws IOException {
    return Files.readString(Checkout.file("docs/" + name));
  }
}
