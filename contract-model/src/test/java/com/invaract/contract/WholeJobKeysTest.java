package com.invaract.contract;

import static com.invaract.contract.Samples.HEAD;
import static com.invaract.contract.Samples.contract;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.lines;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The keys that say whether a dataset is optional, and how an output is replaced and staged. */
class WholeJobKeysTest {
  /** The first key stands on line 8. */
  private static String output(String keys) {
    return HEAD
        + "inputs: [{name: in, location: dw.in, schema: {fields: [{name: a}]}}]\n"
        + "outputs:\n- name: out\n  location: /out_*\n"
        + "  schema: {fields: [{name: dt, type: date}, {name: id}, {name: s, properties: [{name: zip}]}]}\n"
        + requireNonNullElse(keys, "").indent(2);
  }

  @Test
  void theyAreReadHoweverTheyAreTypedAndWrittenBack() {
    Contract typed =
        contract(
            output(
                "optional: YES\noverwriteScope: DT\nmayOmit: []\nstagedAt: [dw.new, '/_tmp_{id}']\nwhenHalfWritten: Restore\nonViolation: WARN"));
    for (Contract contract : new Contract[] {typed, contract(typed.toYaml())}) {
      Dataset output = contract.outputs().get(0);
      assertThat(output.optional()).isTrue();
      assertThat(output.option(DatasetOption.OVERWRITE_SCOPE)).containsExactly("DT");
      assertThat(output.option(DatasetOption.MAY_OMIT)).isEmpty();
      assertThat(output.option(DatasetOption.STAGED_AT)).containsExactly("dw.new", "/_tmp_{id}");
      assertThat(output.option(DatasetOption.WHEN_HALF_WRITTEN)).isEqualTo(WhenHalfWritten.RESTORE);
      assertThat(output.option(DatasetOption.ON_VIOLATION)).isEqualTo("warn");
      assertThat(contract.notices()).isEmpty();
    }
    assertThat(contract(output("")).outputs().get(0).options()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          optional: weekly        | 'optional' must be true or false, not 'weekly'
          overwritescope: [dt]    | unknown key 'overwritescope' in a dataset; did you mean 'overwriteScope'?
          overwriteScope: [dtt]   | 'overwriteScope' names 'dtt', which is not a field of output 'out'; did you mean 'dt'?
          overwriteScope: dt, id  | 'overwriteScope' has a comma; write a list
          mayOmit: [s.zip, s.x]   | 'mayOmit' names 's.x', which is not a field
          mayOmit: [dt.x]         | 'mayOmit' names 'dt.x', which is not a field
          mayOmit: {id: true}     | 'mayOmit' must be a list of single values
          stagedAt: DW.IN         | the stage 'DW.IN' is the location of input 'in'
          stagedAt: /out_*/       | the stage '/out_*/' is the location of output 'out'
          stagedAt: /a,/b         | 'stagedAt' has a comma
          stagedAt: ['']          | 'stagedAt' has an empty entry
          whenHalfWritten: restor | unknown whenHalfWritten 'restor'; did you mean 'restore'?
          onViolation: ignore     | unknown onViolation 'ignore'
          """)
  void aFaultNamesItsCauseAndLine(String key, String message) {
    assertThat(faults(output(key))).singleElement().asString().startsWith("c.yaml:8: " + message);
  }

  @Test
  void anInputMayOnlyBeOptional() {
    assertThat(faults(output("").replace("dw.in,", "dw.in, optional: true, mayOmit: a,")))
        .containsExactly(
            "c.yaml:3: 'mayOmit' is a key of outputs, and means nothing on input 'in'");
  }

  @Test
  void whatOnlyLooksLikeAWildcardIsAWarning() {
    assertThat(
            lines(
                contract(output("stagedAt: ['/a/{DATE}', '/b**', '${root}/{date}/**']")).notices()))
        .satisfiesExactly(
            braces -> assertThat(braces).startsWith("c.yaml:8: '{DATE}' is matched as typed"),
            stars -> assertThat(stars).contains("only as a whole segment"));
  }

  @Test
  void aCustomRuleKeepsTheNameOfANewBuiltInOne() {
    String custom =
        "rules: [{type: forbid_lossy_cast, digits: 3}]\ncustomRuleTypes: {forbid_lossy_cast: my.Rule}\n";
    assertThat(ContractParser.parse(output("") + custom, "c.yaml").rules().get(0).parameters())
        .containsKey("digits");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
                                   | optional: true           | BREAKING
          optional: true           |                          | MINOR
                                   | optional: false          |
                                   | overwriteScope: dt       | MINOR
          overwriteScope: [dt, id] | overwriteScope: dt       | BREAKING
          overwriteScope: dt       |                          | BREAKING
          overwriteScope: [dt, id] | overwriteScope: [ID, dt] |
                                   | mayOmit: id              | MINOR
          mayOmit: id              | mayOmit: []              | MINOR
          mayOmit: []              | mayOmit: id              | BREAKING
          mayOmit: []              |                          | BREAKING
          stagedAt: /a             | stagedAt: /b             | MINOR
          stagedAt: /a             | stagedAt: [/a/]          |
                                   | whenHalfWritten: stop    |
                                   | whenHalfWritten: finish  | MINOR
          onViolation: fail        | onViolation: warn        | MINOR
          """)
  void diffBreaksWhereReadersLoseAPromise(String older, String newer, String level) {
    assertThat(levels(output(older), output(newer))).isEqualTo(requireNonNullElse(level, ""));
  }

  @Test
  void aChangedPatternIsAChangedLocation() {
    assertThat(levels(output(""), output("").replace("/out_*", "'/out_{date}'")))
        .isEqualTo("BREAKING");
    assertThat(levels(output(""), output("").replace("/out_*", "file:/out_*/"))).isEqualTo("PATCH");
    assertThat(levels(output(""), output("").replace("dw.in,", "dw.in, optional: true,")))
        .isEqualTo("MINOR");
  }

  private static String levels(String older, String newer) {
    return ContractCompatibility.compare(contract(older), contract(newer)).changes().stream()
        .map(change -> change.level().toString())
        .collect(joining(" "));
  }
}
