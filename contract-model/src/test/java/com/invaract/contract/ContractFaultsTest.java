package com.invaract.contract;

import static com.invaract.contract.Samples.CONTRACT_SCHEMA;
import static com.invaract.contract.Samples.HEAD;
import static com.invaract.contract.Samples.MINIMAL;
import static com.invaract.contract.Samples.OUTPUT;
import static com.invaract.contract.Samples.contract;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.files;
import static com.invaract.contract.Samples.lines;
import static com.invaract.contract.Samples.schemaFaults;
import static com.invaract.contract.Samples.withFields;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractFaultsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      rule: []                                               | 4: unknown key 'rule' in the contract; did you mean 'rules'?
      Inputs: []                                             | 4: unknown key 'Inputs' in the contract; did you mean 'inputs'?
      id: other                                              | 4: duplicate key 'id', first on line 1
      status: [a]                                            | 4: 'status' must be a single value
      status: !include a.txt                                 | 4: the YAML tag '!include' is not supported
      status: *a                                             | 4: no anchor 'a'
      status: &a [*a]                                        | 4: no anchor 'a'
      status: "\\d"                                          | 4: not valid YAML: found unknown escape
      status: a: b                                           | 4: not valid YAML: mapping values
      --- {id: b}                                            | 4: a second YAML document
      inputs: {name: a}                                      | 4: 'inputs' must be a list
      inputs: [orders]                                       | 4: each entry of 'inputs' must be a mapping
      inputs: [{location: /a, schema: {fields: [{name: a}]}}] | 4: an input has no 'name'
      inputs: [{name: a, schema: {fields: [{name: a}]}}]     | 4: input 'a' has no 'location'
      inputs: [{name: a, location: /a, schema: {}}]                      | 4: input 'a' has no fields
      inputs: [{name: a, location: /a, schema: [{name: a}]}] | 4: 'schema' must be a mapping
      inputs: [&a {name: a, location: /a, schema: {fields: [{name: a}]}}, *a] | 4: duplicate input 'a'
      inputs: [{name: a, location: /a, catalog: {table: t}, schema: {fields: [{name: a}]}}] | 4: 'catalog' has no 'required'
      rules: [{type: forbid_crossjoin}]                      | 4: unknown rule 'forbid_crossjoin'; did you mean 'forbid_cross_join'?
      rules: [{columns: [a]}]                                | 4: a rule has no 'type'
      rules: [{type: merge_condition, columns: []}]          | 4: rule 'merge_condition' has no 'columns'
      rules: [{type: forbid_sensitive_flow}]                 | 4: rule 'forbid_sensitive_flow' has no 'tags'
      rules: [{type: forbid_cross_join, output: [out]}]      | 4: unknown key 'output' in rule 'forbid_cross_join'; did you mean 'outputs'?
      rules: [{type: forbid_cross_join, outputs: [uot]}]     | 4: the rule names an unknown output 'uot'; did you mean 'out'?
      rules: [{type: forbid_cross_join, outputs: []}]        | 4: 'outputs' is empty
      customRuleTypes: {forbid_cross_join: a.B}              | 4: 'forbid_cross_join' is built in
      """)
  void refusesAtTheTopLevel(String line, String fault) {
    assertThat(faults(MINIMAL + line)).singleElement().asString().startsWith("c.yaml:" + fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {type: long}                                       | a field of output 'out' has no 'name'
      {name: a, sensitivity_tags: [pii]}                 | did you mean 'sensitivityTags'?
      {name: a, required: ture}                          | 'required' must be true or false, not 'ture'
      {name: a, type: array<int}                         | malformed type 'array<int'
      {name: a, type: 'decimal(40,2)'}                   | precision is 1 to 38
      {name: a, type: 'struct<b:int not null>'}          | nullable: false
      {name: a, type: long, properties: [{name: b}]}     | is not a struct
      {name: a, properties: [{name: b}, {name: b}]}      | duplicate field 'b' in field 'a'
      {name: a, partitioned: true, partitionKeyPosition: first} | must be a whole number
      """)
  void refusesAField(String field, String fault) {
    assertThat(faults(withFields(field)))
        .singleElement()
        .asString()
        .startsWith("c.yaml:8: ")
        .contains(fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      long         | type: rang                             | did you mean 'range'?
      long         | type: range, gte: 1, max: 2            | unknown key 'max'
      long         | type: range                            | a range needs one of
      long         | type: range, gte: ten                  | 'ten' is not a valid bound for type long
      long         | type: range, gt: 1, lt: 2              | nothing satisfies
      byte         | type: range, gt: 127                   | nothing satisfies
      decimal(3,1) | type: range, gt: 0.1, lt: 0.2          | nothing satisfies
      double       | type: range, gte: 10, lte: 9           | nothing satisfies
      double       | type: range, gte: 1, lt: 1.0           | nothing satisfies
      double       | type: range, gte: NaN                  | is not a valid bound
      string       | type: range, gte: b, lte: a            | nothing satisfies
      date         | type: range, gt: 2026-01-01, lt: 2026-01-02 | nothing satisfies
      date         | type: equals, value: 2026-02-30        | is not a value of type date
      timestamp    | type: range, gte: 2026-01-02, lt: 2026-01-01 23:00:00 | nothing satisfies
      integer      | type: equals, value: 3000000000        | is not a value of type integer
      integer      | type: oneOf, values: [1, 1.5]          | '1.5' is not a value
      boolean      | type: equals, value: maybe             | is not a value
      string       | type: equals                           | has no 'value'
      string       | type: oneOf, values: []                | has no 'values'
      string       | type: length, min: 3, max: 2           | nothing satisfies
      string       | type: length, exact: 3, max: 2         | nothing satisfies
      string       | type: length, max: -1                  | can't be negative
      string       | type: pattern, regex: '('              | is not a regular expression
      array<int>   | type: range, gte: 0                    | only a 'length'
      long         | type: fieldRange, lt: a                | names the field itself
      long         | type: fieldRange, lt: limt             | did you mean 'limit'?
      long         | type: fieldRange, gte: limit, lt: limit | both above and below
      """)
  void refusesAConstraint(String type, String constraint, String fault) {
    assertThat(faults(constrained(type, constraint)))
        .singleElement()
        .asString()
        .startsWith("c.yaml:8: ")
        .contains(fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      long         | type: range, gt: 0.5, lt: 1.5
      integer      | type: range, gte: -1e30, lte: 1e30
      double       | type: range, gt: 1, lt: 2
      double       | type: oneOf, values: [NaN, -Infinity, .5]
      decimal(3,1) | type: equals, value: 99.90
      timestamp    | type: range, gte: 2026-01-01T00:00:00.5Z, lte: 2026-01-01 00:00:01-02:00
      any          | type: range, gte: a, lte: 5
      array<int>   | type: length, exact: 0
      long         | type: FIELDRANGE, gte: LIMIT
      """)
  void acceptsAConstraint(String type, String constraint) {
    Contract contract = contract(constrained(type, constraint));
    assertThat(contract.outputs().get(0).fields().get(0).constraints()).hasSize(1);
    assertThat(contract.notices()).isEmpty();
  }

  private static String constrained(String type, String constraint) {
    return withFields(
        "{name: a, type: '%s', constraints: [{%s}]}".formatted(type, constraint), "name: limit");
  }

  @Test
  void reportsEveryFaultAtOnceInLineOrder() {
    String text =
        withFields("name: a", "name: a").replace("1.0.0", "one")
            + "  saveMode: upsert\n  derivedFrom: [nowhere]\n";
    assertThat(faults(text))
        .containsExactly(
            "c.yaml:2: version 'one' is not MAJOR.MINOR or MAJOR.MINOR.PATCH",
            "c.yaml:9: duplicate field 'a' in output 'out'",
            "c.yaml:10: unknown saveMode 'upsert'; expected one of 'append', 'overwrite', 'ignore', 'error'",
            "c.yaml:11: 'derivedFrom' names an unknown input 'nowhere'; none is declared");
  }

  @Test
  void refusesWhatIsNoContract() {
    assertThat(faults("# nothing yet\n")).containsExactly("c.yaml: the file is empty");
    assertThat(faults("- a")).containsExactly("c.yaml:1: expected lines of 'key: value'");
    assertThat(faults("status: new"))
        .hasSize(3)
        .allMatch(fault -> fault.contains("the contract has no"));
    assertThat(faults(HEAD + "status: a\0"))
        .containsExactly("c.yaml:3: the character U+0000 is not allowed");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\t", "\t\t", " \t", "\t\t\t\t"})
  void refusesATabThatIndents(String indent) {
    assertThat(faults(withFields("name: a").replace("  location", indent + "location")))
        .containsExactly("c.yaml:5: not valid YAML: a tab can't indent a line; use spaces");
  }

  @Test
  void pointsOutWhatCannotBeSeen() {
    String noBreakSpace = Character.toString(0xA0);
    assertThat(faults(MINIMAL.replace("id: ", "id:" + noBreakSpace)).get(0))
        .contains("line 1 has a no-break space");
    assertThat(
            lines(
                contract(withFields("{name: a, sensitivityTags: [pii" + noBreakSpace + "]}"))
                    .notices()))
        .containsExactly(
            "c.yaml:8: 'pii\\u00a0' has a blank or invisible character, so it matches only a column whose name has it too");
    assertThat(faults(HEAD + "apiVersion: v3.1.0"))
        .contains("c.yaml:1: an ODCS file needs 'kind: DataContract'");
  }

  @Test
  void saysWhereQuotesAreNeeded() {
    assertThat(faults(withFields("{name: a, type: decimal(20,2)}")))
        .anyMatch(fault -> fault.contains("needs quotes"));
    assertThat(faults(MINIMAL.replace("/out", "${lake}/out")))
        .anyMatch(fault -> fault.contains("needs quotes"));
  }

  @Test
  void warnsOfWhatIsProbablyAMistake() {
    Contract contract =
        contract(
            """
            id: my job
            version: 1.0
            inputs:
              - {name: a, location: /a, schema: {fields: [{name: x, type: array<strng>}]}}
              - {name: b, location: "file:/a/", schema: {fields: [{name: x}]}}
              - {name: c, location: /c, schema: {fields: [{name: x}, {name: X}]}}
              - {name: d, location: /d, schema: {fields: [{name: x}]}, catalog: {required: false, table: t}}
              - {name: out, location: /out, schema: {fields: [{name: x}]}, saveMode: append}
            """
                + OUTPUT);
    assertThat(lines(contract.notices()))
        .containsExactly(
            "c.yaml:1: id 'my job' should hold only letters, digits, _ . and -",
            "c.yaml:4: field 'x' has the unknown type 'strng'; did you mean 'string'?",
            "c.yaml:5: input 'b' has the same location as input 'a'",
            "c.yaml:6: field 'X' differs from 'x' only in case",
            "c.yaml:7: 'catalog' has 'required: false', so its other keys are not checked",
            "c.yaml:8: 'saveMode' has no effect on an input");
    assertThat(ContractValidator.validate(contract)).isEqualTo(contract.notices());
  }

  @Test
  void validatesAContractBuiltInCode() {
    Dataset output =
        new Dataset("out", "", null, null, null, null, null, null, null, List.of(), Position.NONE);
    Rule rule = new Rule("merge_condition", Map.of(), List.of(), Position.NONE);
    Contract contract =
        new Contract(
            "job",
            "1.0",
            null,
            List.of(),
            List.of(output),
            List.of(rule),
            Map.of(),
            Map.of(),
            List.of(),
            Position.NONE);
    assertThat(lines(ContractValidator.validate(contract)))
        .containsExactly(
            "output 'out' has no 'location'",
            "output 'out' has no 'schema', so no column is checked",
            "rule 'merge_condition' has no 'columns'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "inputs: [{name: a, location: \"jdbc:mysql://h/db?password=hunter2/t}]",
        "inputs: [{name: a, location:jdbc:mysql://h/db?user=u,password=hunter2/t}]",
        "inputs: [{name: a, format: [x], saveMode: 'jdbc:mysql://u:hunter2@h/db/t'}]",
        "inputs: [{name: a, type: 'jdbc:oracle:thin:u/hunter2@h:1521/db/t'}]",
        "inputs: jdbc:mysql://h/db?password=hunter2: x"
      })
  void neverShowsAPassword(String line) {
    assertThat(faults(MINIMAL + line)).noneMatch(fault -> fault.contains("hunter2"));
  }

  @Test
  void neverShowsAPasswordInAFileName() {
    assertThat(
            faults(
                () -> ContractParser.using(files(Map.of())).read("s3a://id:hunter2@bucket/c.yaml")))
        .containsExactly("s3a://bucket/c.yaml: the file can't be read: no such file");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{name: a, requierd: true}",
        "{type: long}",
        "{name: a, nullable: perhaps}",
        "{name: a, constraints: [{type: range, min: 1}]}",
        "{name: a, constraints: [{type: between}]}"
      })
  void theSchemaRefusesFaultsToo(String field) {
    assertThat(schemaFaults(CONTRACT_SCHEMA, withFields(field))).isNotEmpty();
  }
}
