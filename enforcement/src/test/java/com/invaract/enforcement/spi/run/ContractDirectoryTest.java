package com.invaract.enforcement.spi.run;

import static com.invaract.enforcement.spi.run.JobRunTest.CONTRACT;
import static com.invaract.enforcement.spi.run.JobRunTest.dataset;
import static com.invaract.enforcement.spi.run.JobRunTest.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.spi.Sha256;
import com.invaract.enforcement.spi.RunSetup;
import com.invaract.enforcement.spi.StatementId;
import com.invaract.enforcement.spi.WriteId;
import com.invaract.enforcement.spi.WriteMetrics;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.notification.testing.CapturedLog;
import com.invaract.verification.spi.facts.Operation;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractDirectoryTest {
  @RegisterExtension final CapturedLog log = new CapturedLog();
  private final FleetJob job = new FleetJob();
  private final Map<String, String> files = job.engine.files;

  @Test
  void theJobsIdComesBeforeItsNameAndANamedContractBeforeBoth() {
    files.put("/c/nightly.yaml", CONTRACT.replace("id: orders", "id: by_id"));
    files.put("/c/nightly load.yaml", CONTRACT.replace("id: orders", "id: by_name"));
    files.put("own.yaml", CONTRACT);

    assertThat(enforced("contractDir=/c", "jobId=nightly")).isEqualTo("by_id");
    assertThat(enforced("contractDir=/c/")).isEqualTo("by_name");
    assertThat(enforced("contractDir=/c", "jobId=other")).isEqualTo("by_name");
    assertThat(enforced("contractDir=/c", "jobId=nightly", "contract=own.yaml"))
        .isEqualTo("orders");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../other", "..\\other", "..%2Fother", "a/b"})
  void aNameNeverLeavesTheDirectory(String name) {
    files.put("/c/" + name + ".yaml", CONTRACT);
    job.engine.applicationName = name;

    assertThatThrownBy(() -> job.start("contractDir=/c", "jobId=" + name, "onMissingContract=off"))
        .hasMessageContaining("--fake-jobId");
    assertThat(job.start("contractDir=/c", "onMissingContract=off").isOff()).isTrue();
  }

  @Test
  void aMissingContractStopsTheJobByDefault() {
    files.put("/c/other.yaml", CONTRACT);

    assertThatThrownBy(() -> job.start("contractDir=/c", "jobId=nightly"))
        .hasMessageContaining("/c has no nightly.yaml or nightly load.yaml");
    assertThat(job.verdicts()).containsExactly("FAILED [INVALID_CONTRACT]");
  }

  @ParameterizedTest
  @CsvSource({"nightly, nightly", "'nightly load', 'nightly load'", "'..', _", "a:b, a_b"})
  void aJobWithoutOneMayDraftIt(String id, String folder) {
    files.put("/c/other.yaml", CONTRACT);
    JobRun run =
        job.start(
            "contractDir=/c",
            "jobId=" + id,
            "onMissingContract=dryrun",
            "draftDir=/d",
            "draftPath=/one.yaml");

    run.check(write("totals", "id"));
    run.end();

    assertThat(files.get("/d/" + folder + "/run-1.yaml"))
        .contains("/lake/totals")
        .isEqualTo(files.get("/one.yaml"));
  }

  @Test
  void offChecksAndPublishesNothingUnlessWritesMustBeSkipped() {
    JobRun run = job.start("onMissingContract=off", "draftDir=/d", "failOnMissingOutput=true");

    run.check(write("totals", "id"));
    run.end();

    assertThat(List.of(run.mayStop(), run.failsOnMissingOutput())).containsOnly(false);
    assertThat(job.events).isEmpty();
    assertThat(files).isEmpty();
    assertThat(log.text()).contains("Invaract is off");
    assertThat(job.start("onMissingContract=off", "checkOnly=true").isOff()).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "contractDir=/none, /none",
    "contractDir=/c, INVALID_CONTRACT",
    "contract=none.yaml, none.yaml",
    "contarct=c.yaml, did you mean",
    "'jobAttributes=a=b,c', entry 2 of --fake-jobAttributes"
  })
  void aFailureIsNoMissingContract(String setting, String message) {
    files.put("/c/nightly load.yaml", "id: [");

    assertThatThrownBy(() -> job.start(setting, "onMissingContract=off"))
        .hasMessageContaining(message);
  }

  @Test
  void aFileThatCannotBeReadIsNotMissingUnlessItsNameCannotExist() {
    files.put("/c/other.yaml", CONTRACT);
    job.engine.unreadable.put("/c/nightly.yaml", new IOException("denied"));
    job.engine.unreadable.put("/c/SQL::host.yaml", new IOException(new IllegalArgumentException()));
    job.engine.applicationName = "SQL::host";

    assertThat(job.start("contractDir=/c", "onMissingContract=off").isOff()).isTrue();
    assertThatThrownBy(() -> job.start("contractDir=/c", "jobId=nightly", "onMissingContract=off"))
        .hasMessageContaining("denied");
  }

  @Test
  void listsOfPairsFillTheirGroups() {
    job.start(
            "dryRun=true",
            "jobAttributes=team = sales, q=a=b, dag=x,",
            "job.metadata.dag=y",
            "contractMetadata=owner=me")
        .end();

    assertThat(job.events.get(0).job().attributes())
        .isEqualTo(Map.of("team", "sales", "q", "a=b", "dag", "y"));
    assertThat(job.events.get(0).metadata()).isEqualTo(Map.of("owner", "me"));
  }

  @Test
  void aDryRunSaysThatItIgnoresTheContract() {
    job.start("dryRun=true", "contract=none.yaml");

    assertThat(log.text()).contains("dry run ignores --fake-contract,");
  }

  @Test
  void eventsCarryTheDigestOfTheFileOrOfTheContractGivenInCode() {
    files.put("c.yaml", CONTRACT);
    Contract given = ContractParser.parse(CONTRACT, "c.yaml");
    JobRun run = job.start("contract=c.yaml");

    run.check(write("totals", "id"));
    run.completed(
        new WriteId(
            new StatementId(),
            dataset("totals"),
            Operation.WRITE,
            null,
            false,
            List.of(),
            List.of()),
        new WriteMetrics(5, 3L, null, null, null, null, List.of()));
    new JobRun(
            job.engine.with(),
            new RunSetup(given, VerificationOptions.defaults(), job.events::add, null))
        .check(write("totals", "id"));

    assertThat(job.events)
        .extracting(event -> event.toJson().replaceFirst(".*\"contractDigest\":\"(\\w+)\".*", "$1"))
        .containsExactly(Sha256.hex(CONTRACT), Sha256.hex(CONTRACT), Sha256.hex(given.toYaml()));
  }

  private String enforced(String... settings) {
    return job.start(settings).verifier().orElseThrow().declarations().contract().id();
  }
}
