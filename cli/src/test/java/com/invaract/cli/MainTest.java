package com.invaract.cli;

import static com.invaract.cli.Invocation.invaract;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Element;

class MainTest {
  private static Invocation run(String command) {
    return invaract((Object[]) command.replace("@", "../examples/cli/").split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"validate", "diff", "merge", "lint", "report"})
  void explainsEachCommand(String command) {
    Invocation help = invaract(command, "--help");
    assertThat(help.status()).isZero();
    assertThat(help.out()).contains("Usage: invaract " + command, "--format", "Exit status");
    assertThat(invaract(command).status()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource({
    "validate @contracts, 0",
    "validate @contracts @proposed/typo.yaml, 1",
    "validate @contracts @none.yaml, 2",
    "diff @contracts/orders.yaml @contracts/orders.yaml, 0",
    "diff @contracts/orders.yaml @proposed/orders.yaml, 1",
    "diff @contracts/orders.yaml @proposed/typo.yaml, 2",
    "merge @drafts, 0",
    "merge @contracts/orders.yaml @proposed/orders.yaml, 1",
    "merge @drafts --version x, 2",
    "lint --policy @policy.yaml @contracts/orders.yaml, 0",
    "lint --policy @policy.yaml @contracts, 1",
    "lint --policy @none.yaml @contracts, 2",
    "lint --policy @policy.yaml @policy.yaml, 2",
    "report @events.jsonl, 1",
    "report @none.jsonl, 2"
  })
  void givesOneVerdictInEveryFormat(String command, int status) throws Exception {
    assertThat(run(command).status()).isEqualTo(status);
    Invocation json = run(command + " --format json");
    assertThat(json.json().get("exitStatus").asInt()).isEqualTo(status).isEqualTo(json.status());
    Invocation junit = run(command + " --format=JUnit");
    Element suites = Invocation.xml(junit.out()).getDocumentElement();
    assertThat(junit.status()).isEqualTo(status);
    assertThat(suites.getElementsByTagName("failure").getLength() > 0).isEqualTo(status == 1);
    assertThat(suites.getElementsByTagName("error").getLength() > 0).isEqualTo(status == 2);
    assertThat(suites.getAttribute("tests"))
        .isEqualTo("" + suites.getElementsByTagName("testcase").getLength());
    for (String element : new String[] {"testsuite", "testcase"}) {
      assertThat(((Element) suites.getElementsByTagName(element).item(0)).getAttribute("time"))
          .matches("\\d+\\.\\d{3}");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "valdate x, validate",
    "validate --format xml x, JUNIT",
    "lint --today tomorrow x, --today"
  })
  void namesMisuseWithoutAStackTrace(String command, String hint) {
    Invocation run = run(command);
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(hint).doesNotContain("\tat ");
  }

  @Test
  void failsOnABreakingChangeOnlyWhenAsked(@TempDir Path folder) throws IOException {
    Path older = Path.of("../examples/cli/contracts/orders.yaml");
    Path newer =
        Files.writeString(
            folder.resolve("new.yaml"),
            Files.readString(older).replace("1.2.0", "2.0.0").replace("long", "string"));
    assertThat(invaract("diff", older, newer).status()).isZero();
    assertThat(invaract("diff", "--fail-on-breaking", older, newer).status()).isEqualTo(1);
  }

  @Test
  void mergePrintsOnlyTheContract(@TempDir Path folder) throws IOException {
    Path saved = folder.resolve("new/merged.yaml");
    assertThat(invaract("merge", "--output", saved, "../examples/cli/drafts").out()).isEmpty();
    assertThat(run("merge @drafts").out()).isEqualTo(Files.readString(saved));
    assertThat(invaract("validate", saved).status()).isZero();
  }
}
