package com.invaract.contract;

import static com.invaract.contract.Samples.CONTRACT_SCHEMA;
import static com.invaract.contract.Samples.MINIMAL;
import static com.invaract.contract.Samples.contract;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.lines;
import static com.invaract.contract.Samples.schemaFaults;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.ContractCompatibility.Level;
import com.invaract.contract.internal.diff.ContractDiff;
import com.invaract.contract.internal.validate.EnforcementChecks;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnforcementBlockTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "{onViolation: warn, scratch: [/tmp/a], allowCommands: [A, B], staticDataQuality: true}",
        "{onViolation: WARN, scratch: /tmp/a, allowCommands: 'A, B', staticDataQuality: Yes, roleConsistency: off, x-why: new}",
        "\r\n  onViolation: \"Warn\" # for now\r\n  scratch:\r\n  - ' /tmp/a'\r\n  allowCommands: A,B\r\n  staticDataQuality: 'true'"
      })
  void isReadHoweverItIsTypedAndWrittenBack(String block) {
    Contract read = with(block);

    assertThat(read.enforcement())
        .isEqualTo(
            new EnforcementBlock(
                "warn", List.of("/tmp/a"), List.of("A", "B"), Set.of("staticDataQuality")));
    assertThat(read.extensions()).isEmpty();
    assertThat(read.notices()).isEmpty();
    assertThat(contract(read.toYaml()).enforcement()).isEqualTo(read.enforcement());
    assertThat(read.withRules(List.of()).withDatasets(List.of(), List.of()).enforcement())
        .isEqualTo(read.enforcement());
    assertThat(schemaFaults(CONTRACT_SCHEMA, text(block))).isEmpty();
  }

  @Test
  void theSchemaKnowsEverySwitch() {
    for (String key : EnforcementChecks.SWITCHES) {
      assertThat(schemaFaults(CONTRACT_SCHEMA, text("{" + key + ": true}"))).isEmpty();
      assertThat(schemaFaults(CONTRACT_SCHEMA, text("{" + key + ": maybe}"))).isNotEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"strict", "[a, b]", "{tier: gold}", "{}"})
  void withoutASettingItIsAnExtension(String value) {
    assertThat(with(value).enforcement()).isEqualTo(EnforcementBlock.NONE);
    assertThat(with(value).extensions()).containsOnlyKeys("enforcement");
    assertThat(with(value).notices()).isEmpty();
    assertThat(schemaFaults(CONTRACT_SCHEMA, text(value))).isEmpty();
  }

  @Test
  void aSlipThatMakesItAnExtensionIsPointedOut() {
    assertThat(lines(with("{on_violation: warn}").notices()))
        .singleElement()
        .asString()
        .contains("sets nothing; did you mean 'onViolation'?");
    assertThat(lines(contract(MINIMAL + "enforcment: {onViolation: warn}").notices()))
        .singleElement()
        .asString()
        .contains("did you mean 'enforcement'?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{onViolation: wran} | did you mean 'warn'?",
        "{onViolation: warn, scrach: [/a]} | did you mean 'scratch'?",
        "{staticDataQuality: maybe} | must be true or false",
        "{scratch: '/a, /b'} | write a list",
        "{scratch: ['']} | empty entry",
        "{allowCommands: {a: b}} | a list of single values"
      })
  void aFaultIsNamed(String block, String fault) {
    assertThat(faults(text(block))).singleElement().asString().contains(fault);
  }

  @Test
  void eachChangeIsMinorAndOrderIsNone() {
    Contract all =
        with(
            "{onViolation: warn, scratch: [/a, /b], allowCommands: [A, B], roleConsistency: true}");
    Contract reordered =
        with(
            "{roleConsistency: true, onViolation: warn, scratch: [/b, /a], allowCommands: [B, A]}");

    assertThat(ContractDiff.between(contract(MINIMAL), all))
        .hasSize(4)
        .allMatch(change -> change.level() == Level.MINOR);
    assertThat(ContractDiff.between(all, reordered)).isEmpty();
  }

  @Test
  void mergingAddsUpAndTwoReactionsConflict() {
    Contract one = with("{onViolation: warn, scratch: [/a], roleConsistency: true}");
    Contract other = with("{scratch: [/b, /a], allowCommands: [A]}");

    var merged =
        (ContractDraftMerger.Merged) ContractDraftMerger.merge(List.of(one, other), "job", "1.0");
    assertThat(merged.contract().enforcement())
        .isEqualTo(
            new EnforcementBlock(
                "warn", List.of("/a", "/b"), List.of("A"), Set.of("roleConsistency")));
    assertThat(ContractDraftMerger.merge(List.of(one, with("{onViolation: fail}")), "job", "1.0"))
        .isInstanceOf(ContractDraftMerger.Conflicted.class);
  }

  private static Contract with(String block) {
    return contract(text(block));
  }

  private static String text(String block) {
    return MINIMAL + "enforcement: " + block + "\n";
  }
}
