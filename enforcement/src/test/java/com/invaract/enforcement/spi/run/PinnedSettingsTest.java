package com.invaract.enforcement.spi.run;

import static com.invaract.enforcement.spi.run.JobRunTest.CONTRACT;
import static com.invaract.enforcement.spi.run.JobRunTest.dataset;
import static com.invaract.enforcement.spi.run.JobRunTest.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.enforcement.spi.PinnedSettings;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.notification.testing.CapturedLog;
import com.invaract.verification.notification.testing.Checkout;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PinnedSettingsTest {
  @RegisterExtension final CapturedLog log = new CapturedLog();
  @TempDir Path folder;
  private final FleetJob job = new FleetJob();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--fake-onViolation=fail\n--fake-dryRun=false",
        "\uFEFF# Ours.\r\nonViolation = FAIL \r\n\r\n  dryRun: False\r\n",
        "--fake-onViolation\t\"fail\"\r--fake-dryRun   'false'"
      })
  void theyBeatTheJobAndTheContractHoweverTheyAreSaved(String text) throws IOException {
    for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE")) {
      pin(text.getBytes(Charset.forName(charset)));
      JobRun run = job.under("{onViolation: warn}", "onViolation=warn", "dryRun=true");

      assertThatThrownBy(() -> run.check(write("totals", "other")))
          .isInstanceOf(ContractViolationException.class);
    }
    assertThat(log.text())
        .contains(
            "the job's --fake-onViolation",
            "the job's --fake-dryRun",
            "the contract's 'onViolation' is ignored");
  }

  @Test
  void pinnedListsAndOptionsDoNotAddUp() throws IOException {
    pin(
        "scratch=/lake/p\nallowCommands=\nroleConsistency=false\njobAttributes=team=ours\nvar.key=pinned-secret");
    JobRun run =
        job.under(
            "{scratch: [/lake/a], allowCommands: [A], roleConsistency: true}",
            "scratch=/lake/b",
            "allowCommands=B",
            "job.metadata.team=mine",
            "var.key=own-secret");
    run.end();

    assertThat(List.of("a", "b", "p"))
        .filteredOn(name -> run.roles().isScratch(dataset(name)))
        .containsExactly("p");
    assertThat(List.of("A", "B")).noneMatch(run::allows);
    assertThat(run.verifier().orElseThrow().options()).isEqualTo(VerificationOptions.defaults());
    assertThat(job.events.get(0).job().attributes()).containsEntry("team", "ours");
    assertThat(log.text())
        .contains("'roleConsistency' is ignored", "'scratch' is ignored", "--fake-var.key")
        .doesNotContain("-secret");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dryRn=false | did you mean --fake-dryRun?",
        "dryRun=nope | must be true or false",
        "onViolation= | must be fail or warn",
        "scratch=/tmp # ours | a line of its own",
        "dryRun=true;--fake-dryRun=false | set twice"
      })
  void aFaultStopsEvenADryRun(String lines, String message) throws IOException {
    pin(lines.replace(';', '\n'));

    assertThatThrownBy(() -> job.start("dryRun=true"))
        .hasMessageContainingAll(PinnedSettings.VARIABLE, message);
  }

  @Test
  void soDoesAFileThatIsNotThere() {
    job.engine.environment.put(PinnedSettings.VARIABLE, folder.resolve("none").toString());

    assertThatThrownBy(() -> job.start("dryRun=true")).hasMessageContaining("no such file");
  }

  @Test
  void theExamplesInTheDocsAreSettings() throws IOException {
    List<String> examples =
        Pattern.compile("(?s)```properties\n(.*?)```")
            .matcher(Files.readString(Checkout.file("docs/fleet.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    job.engine.files.put("hdfs:///invaract/contracts/nightly load.yaml", CONTRACT);

    assertThat(examples).hasSize(2);
    for (String example : examples) {
      pin(example.replace("spark.invaract.", "").replace("spark.plugins", "#"));
      assertThat(job.start().verifier()).isPresent();
    }
  }

  private void pin(String text) throws IOException {
    pin(text.getBytes(UTF_8));
  }

  private void pin(byte[] content) throws IOException {
    Path file = Files.write(folder.resolve("pinned.properties"), content);
    job.engine.environment.put(PinnedSettings.VARIABLE, file.toString());
  }
}
