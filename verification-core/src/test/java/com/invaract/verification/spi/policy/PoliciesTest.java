package com.invaract.verification.spi.policy;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.Dataset;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.OrgPolicyParser;
import com.invaract.contract.Rule;
import com.invaract.contract.internal.validate.EnforcementChecks;
import com.invaract.verification.CustomPolicyVerifier;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class PoliciesTest {
  private static final LocalDate TODAY = LocalDate.of(2027, 6, 30);
  private static final String OWNED =
      "policies: [{id: owned, type: require_extension, key: team}]\n";
  private static final String CONTRACT =
      """
      id: job
      version: 1.0.0
      inputs:
        - {name: in, location: raw/in, schema: {fields: [{name: Id, type: "struct<x:int>"}]}}
      outputs:
        - name: out
          location: sales.out
          type: DATA_ASSET
          format: Delta
          description: Totals.
          catalog: {required: true, technology: delta}
          schema:
            fields:
              - {name: id, type: long}
              - {name: user, properties: [{name: e_mail, type: string, sensitivityTags: [PII]}]}
      rules: [{type: forbid_cross_join}]
      extensions: {owner: sales, tiers: [gold], live: yes, blank: ""}
      """;

  private static PolicyOutcome apply(String... files) {
    return apply(ContractParser.parse(CONTRACT, "c.yaml"), files);
  }

  private static PolicyOutcome apply(Contract contract, String... files) {
    List<OrgPolicy> policies =
        Stream.of(files)
            .map(text -> OrgPolicyParser.parse("version: 1\n" + text, "p.yaml"))
            .toList();
    return Policies.apply(contract, policies, TODAY, PoliciesTest.class.getClassLoader());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      require_catalog, scope: outputs, technology: DELTA                |
      require_catalog, when: {sensitivityTag: pii}                      |
      require_catalog                                                   | 'in' doesn't have 'catalog.required: true'
      require_catalog, when: {sensitivityTag: pii}, technology: hive    | 'out' has the catalog.technology 'delta'
      require_field, name: ID                                           |
      require_field, name: id.x, fieldType: any_integer, scope: inputs  |
      require_field, name: id, fieldType: BIGINT                        | 'in' declares 'id' as struct<x:integer>
      require_field, name: user.e_mail                                  | 'in' has no field 'user.e_mail'
      field_naming_convention, pattern: '[a-zI_]+'                      |
      field_naming_convention, pattern: '[a-z_]+'                       | the field 'Id'
      field_naming_convention, pattern: '[a-zI]+'                       | the field 'user.e_mail'
      field_naming_convention, pattern: '.{2,}'                         | the field 'Id.x'
      field_naming_convention, pattern: '((?=.*_)(?=){999999999})?.*'    | takes too many steps
      require_format, formats: [iceberg, delta], scope: outputs         |
      require_format, formats: [delta]                                  | 'in' has no 'format'
      require_format, formats: orc, scope: outputs                      | 'out' has the format 'Delta'
      require_dataset_description, scope: outputs                       |
      require_dataset_description                                       | 'in' has no 'description'
      require_dataset_type, types: [data_asset], scope: outputs         |
      require_dataset_type                                              | 'in' has no 'type'
      require_dataset_type, types: [SOURCE], scope: outputs             | 'out' has the type 'DATA_ASSET'
      require_absolute_location                                         | 'in' has the relative location 'raw/in'
      require_extension, key: owner                                     |
      require_extension, key: tiers, value: gold                        |
      require_extension, key: team, when: {sensitivityTag: health}      |
      require_extension, key: team, when: {sensitivityTag: pii}         | lacks the extension 'team'
      require_extension, key: blank                                     | lacks the extension 'blank'
      require_extension, key: owner, value: hr                          | lacks the extension 'owner: hr'
      require_extension_if, ifKey: team, thenKey: pager                 |
      require_extension_if, ifKey: owner, ifValue: hr, thenKey: pager   |
      require_extension_if, ifKey: live, thenKey: owner, thenValue: sales |
      require_extension_if, ifKey: live, ifValue: true, thenKey: pager  | 'pager', though it has 'live: true'
      """)
  void eachTypePassesAndFails(String policy, String breach) {
    PolicyOutcome outcome = apply("policies: [{id: p, type: " + policy + "}]");
    assertThat(outcome.warnings()).isEmpty();
    assertThat(outcome.violations())
        .hasSize(breach == null ? 0 : 1)
        .allSatisfy(v -> assertThat(v.message()).contains(breach));
  }

  @Test
  void aFindingNamesThePolicyTheDatasetAndBothLines() {
    assertThat(
            apply(
                    "policies: [{id: docs, type: require_dataset_description, description: Say why.}]")
                .violations())
        .singleElement()
        .extracting(
            Violation::type,
            Violation::message,
            Violation::rule,
            Violation::location,
            v -> v.position().toString())
        .containsExactly(
            ViolationType.ORG_POLICY_VIOLATION,
            "policy 'docs' (Say why.): dataset 'in' has no 'description', at c.yaml:4",
            "docs",
            "raw/in",
            "p.yaml:2");
  }

  @ParameterizedTest
  @CsvSource({
    "/data/x, 0, 0",
    "s3://b/${dir}, 0, 0",
    "main.sales.x, 0, 0",
    "jdbc:h2:mem:db/x, 0, 0",
    "kafka://k:9092/x, 0, 0",
    "x, 1, 0",
    "/x/**, 0, 0",
    "sales.*, 0, 0",
    "/**/x, 1, 0",
    "\"*.x\", 1, 0",
    "x.csv, 1, 0",
    "../x, 1, 0",
    "data/${dir}, 1, 0",
    "${lake}/x, 0, 1",
    "ref://x, 0, 1"
  })
  void locationsAreAbsoluteRelativeOrUndecided(String location, int violations, int warnings) {
    Contract contract = ContractParser.parse(CONTRACT.replace("sales.out", location), "c.yaml");
    PolicyOutcome outcome =
        apply(contract, "policies: [{id: p, type: require_absolute_location, scope: outputs}]");
    assertThat(outcome.violations()).hasSize(violations);
    assertThat(outcome.warnings()).hasSize(warnings);
  }

  @Test
  void aFindingShowsNoPassword() {
    Contract contract =
        ContractParser.parse(
            CONTRACT.replace("sales.out", "jdbc:mysql://u:hunter2@h/db/t"), "c.yaml");
    assertThat(
            apply(
                    contract,
                    "policies: [{id: p, type: require_format, formats: orc, scope: outputs}]")
                .violations())
        .singleElement()
        .asString()
        .contains("jdbc:mysql://h/db")
        .doesNotContain("hunter2");
  }

  @Test
  void warnModeStopsNothing() {
    PolicyOutcome outcome = apply(OWNED.replace("}", ", mode: warn}"));
    assertThat(outcome.violations()).isEmpty();
    assertThat(outcome.warnings()).extracting(Violation::rule).containsExactly("owned");
  }

  private static String exemption(String contractId, String more) {
    return "exemptions: [{contractId: "
        + contractId
        + ", policyIds: [owned], reason: new, "
        + more
        + "}]";
  }

  @Test
  void anExemptionHoldsThroughItsLastDayForItsOwnContract() {
    assertThat(apply(OWNED + exemption("job", "")).violations()).isEmpty();
    assertThat(apply(OWNED + exemption("job", "reviewBy: 2027-06-30")).violations()).isEmpty();
    assertThat(apply(OWNED + exemption("other", "")).violations()).hasSize(1);
    assertThat(
            apply(OWNED + exemption("job", "reviewBy: 2027-06-29")).violations().get(0).message())
        .endsWith("its exemption lapsed after 2027-06-29");
  }

  @Test
  void anOverlayOnlyAdds() {
    String base = OWNED + "inject: {minVerificationOptions: {roleConsistency: true}}";
    PolicyOutcome outcome =
        apply(
            base,
            exemption("job", ""),
            OWNED
                + exemption("job", "")
                + "\ninject: {minVerificationOptions: {roleConsistency: false}}",
            OWNED.replace("owned", "more"));
    assertThat(outcome.violations()).extracting(Violation::rule).containsExactly("owned", "more");
    assertThat(outcome.warnings()).singleElement().asString().contains("has no effect");
    assertThat(outcome.options())
        .isEqualTo(VerificationOptions.defaults().with(Check.ROLE_CONSISTENCY));
  }

  @Test
  void aPolicyCanSetEveryOption() {
    assertThat(EnforcementChecks.OPTIONS)
        .containsExactlyElementsOf(Stream.of(Check.values()).map(Check::key).toList());
  }

  @Test
  void rulesAreInjectedOnceAndOnlyForOutputsThatExist() {
    String inject =
        """
        inject:
          rules:
            - {type: forbid_cross_join}
            - {type: merge_condition, columns: [id], outputs: [out, elsewhere]}
            - {type: forbid_unconditional_delete, outputs: [elsewhere]}
        """;
    Contract contract = apply(inject, inject).contract();
    assertThat(contract.rules())
        .extracting(Rule::type)
        .containsExactly("forbid_cross_join", "merge_condition");
    assertThat(contract.rules().get(1).position()).hasToString("p.yaml:5");
    assertThat(ContractValidator.validate(contract)).isEmpty();
  }

  /** The example of docs/policy.md. */
  public static final class MaxFields implements CustomPolicyVerifier {
    @Override
    public List<Breach> verify(Contract contract, OrgPolicy.Policy policy, List<Dataset> datasets) {
      int limit = Integer.parseInt(policy.text("limit").orElseThrow());
      return datasets.stream()
          .filter(dataset -> dataset.fields().size() > limit)
          .map(dataset -> new Breach(dataset, dataset.name() + " is too wide", "Split it."))
          .toList();
    }
  }

  @Test
  void theDocsShowTheVerifierThatIsTested() throws IOException {
    String example =
        Files.readString(Path.of("../docs/policy.md"))
            .replaceAll("(?s).*```java\npublic|```.*", "");
    String source =
        Files.readString(
            Path.of("src/test/java", getClass().getName().replace('.', '/') + ".java"));
    assertThat(example).contains("MaxFields");
    assertThat(source).containsIgnoringWhitespaces(example);
  }

  private static List<Violation> custom(String className, String limit) {
    return apply(
            "customPolicyTypes: {wide: '"
                + className
                + "'}\npolicies: [{id: p, type: wide, limit: "
                + limit
                + "}]")
        .violations();
  }

  @Test
  void aCustomTypePassesAndFails() {
    assertThat(custom(MaxFields.class.getName(), "2")).isEmpty();
    assertThat(custom(MaxFields.class.getName(), "1"))
        .singleElement()
        .asString()
        .contains("out is too wide");
  }

  @Test
  void aCustomTypeThatCannotRunIsBroken() {
    assertThat(custom("no.Such", "1"))
        .singleElement()
        .asString()
        .contains("is not on the class path");
    assertThat(custom("java.lang.String", "1"))
        .singleElement()
        .asString()
        .contains("does not implement");
    assertThat(custom(CustomPolicyVerifier.class.getName(), "1"))
        .singleElement()
        .asString()
        .contains("no public constructor");
    assertThat(custom(MaxFields.class.getName(), "many"))
        .singleElement()
        .asString()
        .contains("NumberFormatException");
  }
}
