package com.invaract.contract;

import static com.invaract.contract.Samples.CONTRACT_SCHEMA;
import static com.invaract.contract.Samples.HEAD;
import static com.invaract.contract.Samples.contract;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.projectFile;
import static com.invaract.contract.Samples.schemaFaults;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.internal.diff.ContractDiff;
import com.invaract.contract.spi.IdleConstraints;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetChecksTest {
  private static String with(String keys) {
    return HEAD
        + """
        inputs: [{name: customers, location: /lake/in/**, schema: {fields: [{name: key}]}}]
        outputs:
        - name: orders
          location: /lake/orders
          schema: {fields: [{name: id, type: long}, {name: at, type: timestamp}, {name: m, type: map}]}
          %s
        """
            .formatted(keys);
  }

  private static Dataset output(String keys) {
    return contract(with(keys)).outputs().get(0);
  }

  @Test
  void theManualsExampleIsValidAndIsWrittenBackWhole() {
    String example = projectFile("docs/dataset-checks.md").split("```(yaml)?\n", -1)[1];
    Contract read = contract(example);
    assertThat(read.notices()).isEmpty();
    assertThat(read.outputs().get(0).checks()).hasSize(5);
    assertThat(schemaFaults(CONTRACT_SCHEMA, example)).isEmpty();
    assertThat(schemaFaults(CONTRACT_SCHEMA, read.toYaml())).isEmpty();
    assertThat(contract(read.toYaml()))
        .usingRecursiveComparison()
        .ignoringFieldsOfTypes(Position.class)
        .isEqualTo(read);
  }

  @ParameterizedTest
  @CsvSource({
    "90m, 90m",
    "24H, 24h",
    "7 d, 7d",
    "PT1H30M, 90m",
    "P2W, 14d",
    "P1DT12H, 36h",
    "45s, 45s"
  })
  void lengthsOfTime(String typed, String shown) {
    assertThat(output("checks: [{type: freshness, column: at, within: " + typed + "}]").checks())
        .hasToString("[freshness(at within " + shown + ")]");
  }

  @ParameterizedTest
  @CsvSource({"1%, 10", "1 %, 10", "0.55%, 5", "10, 10", "0%, 0", "100%, 1000"})
  void tolerances(String typed, long ofAThousand) {
    DatasetCheck check =
        output("checks: [{type: unique, columns: id, tolerance: " + typed + "}]").checks().get(0);
    assertThat(check.strictness().tolerance().limit(1000)).isEqualTo(ofAThousand);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          checks: [{type: uniqe}] | 'unique'
          checks: [{type: unique}] | has no 'columns'
          checks: [{type: unique, columns: [idd]}] | 'idd', which is not a field of 'orders'
          checks: [{type: unique, columns: [id, id]}] | 'id' twice
          checks: [{type: unique, columns: m}] | is a map
          checks: [{type: unique, columns: id, tolerance: 0.5}] | 'tolerance' must be a whole number of rows
          checks: [{type: unique, columns: id, tolerance: 101%}] | a percentage up to 100
          checks: [{type: unique, columns: id, severity: error}] | unknown severity
          checks: [{type: rowCount}] | needs 'gte', 'lte' or both
          checks: [{type: rowCount, gte: -1}] | a whole number of rows
          checks: [{type: rowCount, gte: 2, lte: 1}] | no write can meet
          checks: [{type: expression}] | has no 'sql'
          checks: [{type: expression, sql: a, name: n}, {type: expression, sql: b, name: n}] | duplicate check 'n'
          checks: [{type: freshness, column: id, within: 1h}] | needs a date or a timestamp
          checks: [{type: freshness, column: at, within: P1M}] | no months or years
          checks: [{type: freshness, column: at, within: 0h}] | above zero
          checks: [{type: references, columns: id, input: customer}] | unknown input 'customer'
          checks: [{type: references, columns: id, input: customers}] | not a field of 'customers'
          checks: [{type: references, columns: id, input: customers, inputColumns: []}] | one name for each
          quarantine: {format: orc} | has no 'location'
          quarantine: {location: 'file:/lake/orders/bad'} | overlaps output 'orders'
          quarantine: {location: /lake/} | overlaps input 'customers'
          quarantine: {location: /lake/in/bad} | overlaps input 'customers'
          quarantine: {location: '/bad/{date}'} | can't be a pattern
          """)
  void aFaultHasItsCauseAndItsLine(String keys, String cause) {
    long line = with(keys).lines().count();
    assertThat(faults(with(keys))).singleElement().asString().contains(":" + line + ": ", cause);
  }

  @Test
  void aTopLevelKeyOfThatNameIsStillAnExtension() {
    assertThat(contract(with("x-checks: 1") + "checks: [nightly]\nquarantine: no\n").extensions())
        .containsKeys("checks", "quarantine");
  }

  @Test
  void checksAreIdleWithoutTheRunTimeOption() {
    Contract read = contract(with("checks: [{type: unique, columns: id}]"));
    assertThat(
            IdleConstraints.notice(read, Set.of("staticDataQuality"), Set.of())
                .orElseThrow()
                .message())
        .contains("unique(id)", "runtimeDataQuality");
    assertThat(IdleConstraints.notice(read, Set.of("runtimeDataQuality"), Set.of())).isEmpty();
    assertThat(
            IdleConstraints.notice(read, Set.of(), Set.of("runtimeDataQuality"))
                .orElseThrow()
                .message())
        .contains("unique(id)", "sees no rows")
        .doesNotContain("runtimeDataQuality");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {type: unique, columns: id} | '' | [BREAKING]
          '' | {type: unique, columns: id} | [MINOR]
          {type: unique, columns: [id, at]} | {type: unique, columns: id} | [MINOR]
          {type: unique, columns: [id, at]} | {type: unique, columns: [at, id]} | [PATCH]
          {type: unique, columns: id} | {type: unique, columns: id, scope: write} | [BREAKING]
          {type: unique, columns: id} | {type: unique, columns: id, severity: warn} | [BREAKING]
          {type: rowCount, gte: 1, tolerance: 2} | {type: rowCount, gte: 5} | [MINOR]
          {type: freshness, column: at, within: 1d} | {type: freshness, column: at, within: 24h} | []
          {type: freshness, column: at, within: 1d} | {type: freshness, column: at, within: 25h} | [BREAKING]
          """)
  void looseningACheckIsBreaking(String before, String after, String levels) {
    assertThat(levels(with("checks: [" + before + "]"), with("checks: [" + after + "]")))
        .isEqualTo(levels);
  }

  @Test
  void soIsAToleranceOnAConstraint() {
    String strict =
        with("").replace("type: long", "type: long, constraints: [{type: range, gte: 0}]");
    assertThat(levels(strict, strict.replace("gte: 0", "gte: 0, tolerance: 1%")))
        .isEqualTo("[BREAKING]");
    assertThat(levels(with(""), with("quarantine: {location: /bad}"))).isEqualTo("[MINOR]");
  }

  private static String levels(String before, String after) {
    return ContractDiff.between(contract(before), contract(after)).stream()
        .map(change -> change.level().name())
        .toList()
        .toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          unique: true, primaryKey: true | '' | '' | [unique(a_col) fail 0]
          primaryKey: true | primaryKey: true | '' | [unique(a_col, b) fail 0]
          primaryKey: true | properties: [{name: c, primaryKey: true}] | '' | []
          quality: [{metric: duplicateValues, mustBeLessThan: 10, severity: warning}] | '' | '' | [unique(a_col) warn 9]
          quality: [{metric: duplicateValues, mustBe: 3}] | '' | '' | []
          '' | quality: [{metric: nullValues, mustBeLessOrEqualTo: 2, unit: percent}] | '' | [expression(`b` IS NOT NULL) fail 2%]
          '' | '' | {metric: duplicateValues, mustBe: 0, arguments: {properties: [a, b]}} | [unique(a_col, b) fail 0]
          '' | '' | {metric: duplicateValues, mustBe: 0, arguments: {properties: [a, z]}} | []
          '' | '' | {metric: rowCount, mustBeBetween: [1, 5]} | [rowCount(gte=2, lte=4) fail 0]
          '' | '' | {metric: rowCount, mustBe: 3, severity: info} | [rowCount(gte=3, lte=3) warn 0]
          '' | '' | {rule: rowCount, mustBeGreaterThan: 0} | [rowCount(gte=1) fail 0]
          '' | '' | {metric: rowCount, mustNotBeBetween: [1, 5]} | []
          """)
  void odcsKeysAndRules(String first, String second, String rule, String checks) {
    Contract read = odcs(first, second, rule);
    assertThat(
            read.outputs().get(0).checks().stream()
                .map(c -> c + " " + c.strictness().severity() + " " + c.strictness().tolerance())
                .toList())
        .hasToString(checks);
    assertThat(read.notices().isEmpty()).isEqualTo(!checks.equals("[]"));
  }

  @Test
  void anOdcsRuleThatAllowsNoBadRowIsEnforcedWhateverItsSeverity() {
    String rule =
        "quality: [{metric: invalidValues, severity: warning, arguments: {validValues: [x]}, %s}]";
    List<Field> fields =
        odcs(rule.formatted("mustBe: 0"), rule.formatted("mustBeLessThan: 1, unit: percent"), "")
            .outputs()
            .get(0)
            .fields();
    assertThat(fields.get(0).constraints().get(0).strictness()).isEqualTo(Strictness.STRICT);
    Strictness lenient = fields.get(1).constraints().get(0).strictness();
    assertThat(lenient.severity()).isEqualTo(CheckSeverity.WARN);
    assertThat(List.of(lenient.tolerance().limit(100), lenient.tolerance().limit(101)))
        .containsExactly(0L, 1L);
  }

  private static Contract odcs(String first, String second, String rule) {
    return ContractParser.parse(
        """
        kind: DataContract
        id: shop
        version: 1.0.0
        servers: [{server: prod, type: local, format: parquet, path: /lake}]
        schema:
        - name: orders
          properties: [{name: a, physicalName: a_col, %s}, {name: b, %s}]
          quality: [%s]
        """
            .formatted(first, second, rule),
        "o.yaml");
  }
}
