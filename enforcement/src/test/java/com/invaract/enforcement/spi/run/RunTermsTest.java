package com.invaract.enforcement.spi.run;

import static com.invaract.enforcement.spi.run.JobRunTest.dataset;
import static com.invaract.enforcement.spi.run.JobRunTest.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.enforcement.spi.StatementFacts;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.notification.testing.CapturedLog;
import com.invaract.verification.spi.Capability;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunTermsTest {
  private static final String POLICY = "orgPolicy=p.yaml";

  @RegisterExtension final CapturedLog log = new CapturedLog();
  private final FleetJob job = new FleetJob();

  @Test
  void theContractSetsItsModeAndASettingBeatsIt() {
    JobRun warns = job.under("{onViolation: warn}");
    JobRun fails = job.under("{onViolation: warn}", "onViolation=fail");

    warns.check(write("totals", "other"));
    assertStopped(fails, write("totals", "other"));
    job.under("{onViolation: fail}", "onViolation=warn").check(write("totals", "other"));

    assertThat(job.verdicts())
        .extracting(verdict -> verdict.split(" ", 2)[0])
        .containsExactly("WARNED", "FAILED", "WARNED");
    assertThat(List.of(warns.onlyCountsBadRows(), !warns.mayStop(), fails.mayStop()))
        .containsOnly(true);
    assertThat(log.text()).contains("'onViolation' is ignored, because --fake-onViolation is set");
  }

  @Test
  void optionsAndListsAddUp() {
    JobRun run =
        job.under(
            "{roleConsistency: true, staticDataQuality: false, scratch: ['${root}/a'], allowCommands: [A]}",
            "roleConsistency=false",
            "staticDataQuality=true",
            "scratch=/lake/b",
            "var.root=/lake",
            "allowCommands=x.y.B");

    assertThat(run.verifier().orElseThrow().options())
        .isEqualTo(
            VerificationOptions.defaults()
                .with(Check.ROLE_CONSISTENCY)
                .with(Check.STATIC_DATA_QUALITY));
    assertThat(List.of("a", "b", "c"))
        .filteredOn(name -> run.roles().isScratch(dataset(name)))
        .containsExactly("a", "b");
    assertThat(List.of("A", "B", "C")).filteredOn(run::allows).containsExactly("A", "B");
  }

  @Test
  void theContractMayFailOnAMissingOutput() {
    job.under("{failOnMissingOutput: true}", "failOnMissingOutput=false").end();
    assertThat(job.engine.failures).isEmpty();

    job.under("{failOnMissingOutput: true}").end();
    assertThat(job.engine.failures).hasSize(1);
  }

  @Test
  void anAllowedCommandIsReportedAndWaivesNothingElse() {
    JobRun run = job.under("{allowCommands: [Load, Save]}", "failOnMissingOutput=true");

    run.check(FleetJob.refused("Load"));
    run.end();
    assertStopped(run, FleetJob.refused("Vacuum"));
    assertStopped(
        run,
        new StatementFacts(
            write("totals", "other").writes(),
            FleetJob.refused("Load").refusals(),
            CaseSensitivity.EXACT));
    assertThatThrownBy(() -> run.failed("Load", new IllegalStateException()))
        .isInstanceOf(ContractViolationException.class);

    assertThat(job.verdicts())
        .containsExactly(
            "WARNED [UNVERIFIABLE_WRITE]",
            "FAILED [UNVERIFIABLE_WRITE]",
            "FAILED [MISSING_OUTPUT_FIELD]",
            "FAILED [UNVERIFIABLE_WRITE]");
    assertThat(log.text()).contains("Load is unknown; it runs unchecked");
    assertThat(job.engine.failures).isEmpty();
  }

  @Test
  void aDryRunDoesNotCallAnAllowedCommandRejected() {
    job.start("dryRun=true", "allowCommands=Load").check(FleetJob.refused("Load"));

    assertThat(job.events.get(0).toJson()).contains("SKIPPED_UNSUPPORTED", "lets it run unchecked");
  }

  @Test
  void aContractsWarnDoesNotCoverAnInjectedOption() {
    inject("{minVerificationOptions: {rejectUndeclaredFields: true, runtimeDataQuality: true}}");
    JobRun run = job.under("{onViolation: warn, rejectUndeclaredFields: true}", POLICY);

    assertStopped(run, write("totals", "other"));
    assertStopped(run, write("elsewhere", "id"));
    assertStopped(run, FleetJob.refused("Load"));
    assertThatThrownBy(() -> run.failed("Load", new IllegalStateException()))
        .isInstanceOf(ContractViolationException.class);
    assertThat(run.mayStop()).isTrue();
    assertThat(run.onlyCountsBadRows()).isFalse();
    assertThat(job.under("{onViolation: warn}", POLICY, "onViolation=warn").onlyCountsBadRows())
        .isTrue();
  }

  @Test
  void itStillCoversTheContractsOwnFindings() {
    inject(
        "{rules: [{type: forbid_cross_join}], minVerificationOptions: {rejectUndeclaredInputs: true}}");

    job.under("{onViolation: warn}", POLICY).check(write("totals", "other"));

    assertThat(job.verdicts()).containsExactly("WARNED [MISSING_OUTPUT_FIELD]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "\nrules: [{type: required_group_by, columns: [id]}]"})
  void norDoesItCoverAnInjectedRuleThatTheContractMayRepeat(String own) {
    inject("{rules: [{type: required_group_by, columns: [id]}]}");

    assertStopped(job.under("{onViolation: warn}" + own, POLICY), write("totals", "id"));
  }

  @Test
  void norABreachOfPolicy() {
    job.engine.files.put(
        "p.yaml", "{version: '1', policies: [{id: owned, type: require_extension, key: owner}]}");

    assertThatThrownBy(() -> job.under("{onViolation: warn}", POLICY))
        .hasMessageContaining("ORG_POLICY_VIOLATION");
  }

  @Test
  void aContractsListsDoNotBypassAPolicy() {
    inject("{rules: [{type: forbid_cross_join}]}");
    JobRun run =
        job.under(
            "{scratch: [/lake/a], allowCommands: [A]}",
            POLICY,
            "scratch=/lake/b",
            "allowCommands=B");

    assertThat(List.of("a", "b"))
        .filteredOn(name -> run.roles().isScratch(dataset(name)))
        .containsExactly("b");
    assertThat(List.of("A", "B")).filteredOn(run::allows).containsExactly("B");
    assertThat(log.text()).contains("'scratch' is ignored", "'allowCommands' is ignored");
  }

  @Test
  void theStartSaysWhenConstraintsAreIdle() {
    job.under("{staticDataQuality: true}");
    job.under("{}", "runtimeDataQuality=true");
    assertThat(log.text()).doesNotContain("idle");

    job.under("{}");
    assertThat(log.text()).contains("c.yaml:9: the outputs' constraints are idle");
  }

  @Test
  void theStartSuggestsOnlyTheOptionsThatTheEngineHas() {
    job.engine.lacking.put(Capability.RUNTIME_DATA_QUALITY, "it sees no row");
    job.under("{}");
    assertThat(log.text()).contains("until you turn on staticDataQuality, in a setting");

    job.engine.lacking.put(Capability.STATIC_DATA_QUALITY, "it sees no logic");
    job.under("{}");
    assertThat(log.text())
        .contains("nothing checks them, because")
        .doesNotContain("runtimeDataQuality");
  }

  private void inject(String what) {
    job.engine.files.put("p.yaml", "{version: '1', inject: " + what + "}");
  }

  private static void assertStopped(JobRun run, StatementFacts facts) {
    assertThatThrownBy(() -> run.check(facts)).isInstanceOf(ContractViolationException.class);
  }
}
