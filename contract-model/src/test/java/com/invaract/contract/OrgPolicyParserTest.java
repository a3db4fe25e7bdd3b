package com.invaract.contract;

import static com.invaract.contract.Samples.POLICY_SCHEMA;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.files;
import static com.invaract.contract.Samples.policy;
import static com.invaract.contract.Samples.schemaFaults;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrgPolicyParserTest {
  private static final String VERSION = "version: 1\n";

  @Test
  void readsEveryPart() {
    OrgPolicy file =
        policy(
            VERSION
                + """
                policies:
                  - {id: a, type: Require_Format, formats: delta, mode: WARN, scope: Outputs, when: {sensitivityTag: pii}}
                  - {id: b, type: mine, limit: 007}
                exemptions: [{contractId: old, policyIds: [a], reason: moving, reviewBy: 2027-06-30}]
                inject:
                  rules: [{type: required_group_by, columns: dt}]
                  minVerificationOptions: {roleConsistency: yes, staticDataQuality: false}
                customPolicyTypes: {mine: a.B}
                """);
    assertThat(file.policies().get(0))
        .extracting("type", "mode", "scope", "sensitivityTag", "parameters")
        .containsExactly(
            "require_format",
            OrgPolicy.Mode.WARN,
            OrgPolicy.Scope.OUTPUTS,
            "pii",
            Map.of("formats", List.of("delta")));
    assertThat(file.policies().get(1))
        .extracting("mode", "scope", "parameters")
        .containsExactly(OrgPolicy.Mode.ENFORCE, OrgPolicy.Scope.ALL, Map.of("limit", "007"));
    assertThat(file.exemptions().get(0).reviewBy()).isEqualTo(LocalDate.of(2027, 6, 30));
    assertThat(file.injectedRules().get(0).strings("columns")).containsExactly("dt");
    assertThat(file.requiredOptions()).containsExactly("roleConsistency");
    assertThat(file.customPolicyTypes()).isEqualTo(Map.of("mine", "a.B"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      polices: []                                                        | did you mean 'policies'?
      policies: [{type: require_catalog}]                                | a policy has no 'id'
      policies: [{id: a}]                                                | a policy has no 'type'
      policies: [{id: a, type: require_catalogue}]                       | did you mean 'require_catalog'?
      policies: [&a {id: a, type: require_catalog}, *a]                  | duplicate policy 'a'
      policies: [{id: a, type: require_catalog, mode: warning}]          | unknown mode 'warning'
      policies: [{id: a, type: require_catalog, scope: output}]          | did you mean 'outputs'?
      policies: [{id: a, type: require_catalog, tech: hive}]             | unknown key 'tech'
      policies: [{id: a, type: require_catalog, when: {}}]               | 'when' has no 'sensitivityTag'
      policies: [{id: a, type: require_extension}]                       | has no 'key'
      policies: [{id: a, type: require_format, formats: []}]             | 'formats' is empty
      policies: [{id: a, type: require_dataset_type, types: [SORCE]}]    | did you mean 'SOURCE'?
      policies: [{id: a, type: require_field, name: a, fieldType: lung}] | did you mean 'long'?
      policies: [{id: a, type: field_naming_convention, pattern: '['}]   | is not a regular expression
      exemptions: [{contractId: a, policyIds: []}]                       | an exemption has no 'reason'
      exemptions: [{contractId: a, policyIds: [], reason: r, reviewBy: 01/02/2027}] | must be a date such as
      inject: {rules: [{type: forbid_crossjoin}]}                        | did you mean 'forbid_cross_join'?
      inject: {rule: []}                                                 | did you mean 'rules'?
      inject: {minVerificationOptions: {rejectUndeclaredInput: true}}    | did you mean 'rejectUndeclaredInputs'?
      inject: {minVerificationOptions: {roleConsistency: ture}}          | must be true or false
      customPolicyTypes: {require_format: a.B}                           | is built in
      """)
  void namesTheLineOfAFault(String line, String fault) {
    assertThat(faults(() -> OrgPolicyParser.parse(VERSION + line, "p.yaml")))
        .singleElement()
        .asString()
        .startsWith("p.yaml:2: ")
        .contains(fault);
  }

  @Test
  void refusesAnEmptyMissingOrNewerFile(@TempDir Path dir) {
    OrgPolicyParser parser =
        OrgPolicyParser.using(
            files(Map.of("empty", "", "newer", "version: 2", "bare", "policies: []")));
    assertThat(faults(() -> parser.read("empty"))).containsExactly("empty: the file is empty");
    assertThat(faults(() -> parser.read("newer")).get(0))
        .startsWith("newer:1: 'version' must be 1");
    assertThat(faults(() -> parser.read("bare")))
        .containsExactly("bare:1: the policy file has no 'version'");
    assertThat(faults(() -> OrgPolicyParser.parse(dir.resolve("p.yaml"))).get(0))
        .endsWith("no such file");
  }

  @Test
  void theSchemaKnowsTheKeysOfEachType() {
    assertThat(
            schemaFaults(POLICY_SCHEMA, VERSION + "policies: [{id: a, type: require_extension}]"))
        .isNotEmpty();
    assertThat(
            schemaFaults(
                POLICY_SCHEMA, VERSION + "policies: [{id: a, type: require_catalog, key: b}]"))
        .isNotEmpty();
  }
}
