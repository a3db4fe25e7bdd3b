package com.invaract.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.ContractCompatibility.Change;
import com.invaract.contract.ContractCompatibility.Report;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractCompatibilityTest {
  private static final String BASE =
      """
      id: job
      version: 1.9.0
      status: active
      inputs:
        - {name: in, location: /in, schema: {fields: [{name: a, type: long, required: true, nullable: true}, {name: b, type: date}]}}
      outputs:
        - name: out
          location: s3://b/out
          format: delta
          saveMode: append
          catalog: {required: true, table: t}
          schema:
            fields:
              - {name: c, type: long, required: true, nullable: false}
              - {name: d, type: string}
              - {name: s, type: struct, properties: [{name: zip, type: string}, {name: city, type: string}]}
      rules: [{type: forbid_cross_join}]
      extensions: {owner: sales}
      """;

  private static Report compare(String older, String newer) {
    return ContractCompatibility.compare(
        ContractParser.parse(older, "old.yaml"), ContractParser.parse(newer, "new.yaml"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id: job | id: other | BREAKING
          s3://b/out | s3://b/new | BREAKING
          s3://b/out | s3a://b/out/ | PATCH
          format: delta | format: csv | BREAKING
          format: delta | format: DELTA | NONE
          location: /in, | location: /in, type: CONTROL, | BREAKING
          saveMode: append | saveMode: overwrite | MINOR
          table: t | table: u | BREAKING
          table: t | table: t, technology: delta | MINOR
          name: in, | name: renamed, | BREAKING MINOR
          name: d, type: string | name: d, type: long | BREAKING
          name: c, type: long | name: c, type: BIGINT | NONE
          name: d, | name: d, partitioned: true, | BREAKING
          name: d, | name: d, required: true, nullable: true, | BREAKING
          name: d, | name: d, nullable: false, | BREAKING
          name: d, | name: d, description: x, | PATCH
          name: d, | name: d, sensitivityTags: [pii], | MINOR
          name: b, | name: b, required: true, | BREAKING BREAKING
          true, nullable: false | true, nullable: true | BREAKING
          true, nullable: false | false, nullable: false | BREAKING
          true, nullable: true | false, nullable: true | MINOR
          , {name: city, type: string} | '' | BREAKING
          type: date} | type: date}, {name: e, type: long} | MINOR
          type: date} | type: date}, {name: e, type: long, required: true} | BREAKING
          zip, type: string}, {name: city | city, type: string}, {name: zip | PATCH
          saveMode: append | saveMode: append~    derivedFrom: [] | BREAKING
          saveMode: append | saveMode: append~    derivedFrom: [in] | NONE
          inputs: | inputs:~  - {name: x, location: /x, schema: {fields: [{name: a, type: long}]}} | MINOR
          [{type: forbid_cross_join}] | [] | MINOR
          owner: sales | owner: finance | PATCH
          status: active | status: retired | PATCH
          """)
  void classesAChange(String from, String to, String levels) {
    assertThat(BASE).contains(from);
    List<Change> changes = compare(BASE, BASE.replace(from, to.replace('~', '\n'))).changes();
    assertThat(
            changes.isEmpty()
                ? "NONE"
                : changes.stream().map(change -> change.level().name()).collect(joining(" ")))
        .isEqualTo(levels);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          long | {type: range, gte: 0} | {type: range, gte: -1} | BREAKING
          long | {type: range, gte: 9} | {type: range, gte: 10} | MINOR
          long | {type: range, gte: 1} | {type: range, gt: 0} | PATCH
          double | {type: range, gte: 1} | {type: range, gt: 0} | BREAKING
          double | {type: range, lt: 1} | {type: range, lte: 1.0} | BREAKING
          long | {type: range, gte: 0, lte: 9} | {type: range, gte: 5} | BREAKING
          long | {type: range, gte: 0, lte: 9} | {type: range, gte: 0}, {type: range, lte: 9} | PATCH
          long | {type: range, gte: 0} | {type: oneOf, values: [1, 2]} | MINOR
          long | {type: range, gte: 0} | '' | BREAKING
          long | '' | {type: equals, value: 1} | MINOR
          date | {type: range, gte: 2026-01-01} | {type: range, gte: 2025-12-31} | BREAKING
          date | {type: range, gte: 2026-01-01} | {type: range, gte: 2026-02-01} | MINOR
          string | {type: oneOf, values: [a, b]} | {type: oneOf, values: [b, a]} | PATCH
          string | {type: oneOf, values: [a, b]} | {type: oneOf, values: [a, b, c]} | BREAKING
          string | {type: oneOf, values: [a, b]} | {type: equals, value: a} | MINOR
          string | {type: equals, value: 7} | {type: equals, value: 007} | BREAKING
          string | {type: length, max: 2} | {type: length, exact: 2} | MINOR
          string | {type: length, max: 2} | {type: length, max: 3} | BREAKING
          string | {type: pattern, regex: ^a} | {type: pattern, regex: ^ab} | BREAKING
          string | {type: pattern, regex: ^a} | {type: equals, value: ab} | MINOR
          long | {type: fieldRange, gt: c} | {type: fieldRange, gte: c} | BREAKING
          long | {type: fieldRange, gte: c} | {type: fieldRange, gt: c} | MINOR
          """)
  void classesAnOutputsConstraints(String type, String from, String to, String level) {
    String template =
        BASE.replace("name: d, type: string", "name: d, type: " + type + ", constraints: [%s]");
    assertThat(compare(template.formatted(from), template.formatted(to)).level().map(Enum::name))
        .contains(level);
  }

  @ParameterizedTest
  @CsvSource({
    "delta, csv, 2.0, true",
    "delta, csv, 1.10.0, false",
    "append, ignore, 1.10, true",
    "append, ignore, 1.9.1, false",
    "append, ignore, 3.0.0, true",
    "sales, finance, 1.9.1, true",
    "sales, finance, 1.9, false",
    "sales, sales, 1.9.0, true",
    "sales, sales, 1.9, true",
    "sales, sales, 1.8.9, false"
  })
  void checksTheBump(String from, String to, String version, boolean enough) {
    assertThat(
            compare(BASE, BASE.replace(from, to).replace("1.9.0", version))
                .versionProblem()
                .isEmpty())
        .isEqualTo(enough);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:mysql://me:hunter2@db/t",
        "jdbc:mysql://db:3306/d?password=hunter2/t",
        "jdbc:sqlserver://db;password=hunter2/t",
        "jdbc:oracle:thin:me/hunter2@db:1521/t",
        "s3://key:hunter2/x@b/t"
      })
  void showsNoPassword(String location) {
    assertThat(compare(BASE, BASE.replace("s3://b/out", location)).changes())
        .singleElement()
        .satisfies(
            change ->
                assertThat(change.position() + " " + change.message())
                    .startsWith("new.yaml:8 ")
                    .doesNotContain("hunter2"));
  }
}
