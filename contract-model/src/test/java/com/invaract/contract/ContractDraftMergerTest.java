package com.invaract.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.invaract.contract.ContractDraftMerger.Conflicted;
import com.invaract.contract.ContractDraftMerger.Merged;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContractDraftMergerTest {
  private static final String ID = "{name: id, type: long, required: true}";

  private static String dataset(String name, String location, String more, String fields) {
    return "{name: %s, location: '%s', %s schema: {fields: [%s]}}"
        .formatted(name, location, more, fields);
  }

  private static String output(String more, String fields) {
    return dataset("output", "/out", more, fields);
  }

  private static Contract draft(String inputs, String output, String... rest) {
    return ContractParser.parse(
        "id: inferred_contract\nversion: 0.1.0\ninputs: [%s]\noutputs: [%s]\n%s"
            .formatted(inputs, output, String.join("\n", rest)),
        "draft.yaml");
  }

  /** As the parser reads it back. */
  private static Contract merge(Contract... drafts) {
    Merged merged = (Merged) ContractDraftMerger.merge(List.of(drafts), "job", "1.0.0");
    return ContractParser.parse(merged.contract().toYaml(), "merged.yaml");
  }

  private static List<String> conflicts(Contract... drafts) {
    return ((Conflicted) ContractDraftMerger.merge(List.of(drafts), "job", "1.0.0"))
        .conflicts().stream().map(Problem::message).toList();
  }

  @Test
  void givesEachOutputItsOwnInputs() {
    Contract merged =
        merge(
            draft(
                dataset("input", "data/orders.csv", "", ID),
                dataset("output", "/a", "", ID),
                "extensions: {owner: sales}"),
            draft(
                dataset("input", "data/customers", "", ID)
                    + ","
                    + dataset("input_1", "data/orders.csv", "", ID),
                dataset("output", "/b", "derivedFrom: [input, input_1],", ID)),
            draft("", dataset("output", "/c", "", ID), "extensions: {team: x}"));
    assertThat(merged.reference() + " " + merged.status()).isEqualTo("job@1.0.0 draft");
    assertThat(merged.inputs()).extracting(Dataset::name).containsExactly("orders", "customers");
    assertThat(merged.outputs())
        .extracting(Dataset::derivedFrom)
        .containsExactly(List.of("orders"), List.of("customers", "orders"), List.of());
    assertThat(merged.extensions()).isEqualTo(Map.of("owner", "sales", "team", "x"));
  }

  @ParameterizedTest
  @CsvSource({
    "data/orders.csv, orders",
    "orders.csv.gz, orders",
    "main.sales.orders, orders",
    "sales.json, sales",
    "s3://bucket/a/orders v2/, orders_v2",
    "jdbc:postgresql://db/shop/public.orders, orders",
    "kafka://broker:9092/shop.orders, shop.orders",
    "/data/订单, 订单",
    "'/export/totals_{date}', totals",
    "/models/churn/**, churn",
    "/, dataset"
  })
  void namesADatasetAfterItsLocation(String location, String name) {
    assertThat(merge(draft("", dataset("output", location, "", ID))).outputs().get(0).name())
        .isEqualTo(name);
  }

  @Test
  void declaresADatasetThatIsReadAndWrittenTwice() {
    Contract merged =
        merge(draft(dataset("input", "/out", "", "{name: id, type: long}"), output("", ID)));
    assertThat(merged.inputs().get(0).fields().get(0).nullable()).isTrue();
    assertThat(merged.outputs().get(0).fields().get(0).nullable()).isFalse();
    assertThat(merged.outputs().get(0).name()).isEqualTo("out_2");
    assertThat(merged.outputs().get(0).derivedFrom()).containsExactly("out");
  }

  @ParameterizedTest
  @CsvSource({"/out, file:///out/", "s3://b/out, s3a://b/out", "db.t, spark_catalog.DB.T"})
  void joinsSpellingsOfOneLocation(String first, String second) {
    assertThat(
            merge(draft("", dataset("o", first, "", ID)), draft("", dataset("o", second, "", ID)))
                .outputs())
        .hasSize(1);
  }

  @Test
  void leavesOpenWhatTwoWritesDoDifferently() {
    Contract first =
        draft(
            "",
            output(
                "format: csv, saveMode: overwrite,",
                ID + ", {name: dt, type: date, required: true, partitioned: true}"));
    Contract second =
        draft(
            "",
            output(
                "format: csv, saveMode: append,",
                "{name: dt, type: any, required: true}, {name: id, type: long, required: true, nullable: true}"));
    Dataset output = merge(first, second, first).outputs().get(0);
    assertThat(output.format()).isEqualTo("csv");
    assertThat(output.saveMode()).isNull();
    assertThat(output.fields()).noneMatch(Field::partitioned).allMatch(Field::required);
    assertThat(output.fields())
        .extracting(field -> field.type() + " " + field.nullable())
        .containsExactly("long true", "any false");
    assertThat(merge(first, first).outputs().get(0).fields().get(1).partitioned()).isTrue();
  }

  @Test
  void listsEachConflictOnce() {
    Contract first =
        draft(dataset("input", "/a", "", ID), output("", ID), "extensions: {owner: a}");
    Contract second =
        draft(
            "",
            output("", "{name: id, type: string}, {name: n, type: long, required: true}"),
            "extensions: {owner: b}");
    assertThat(conflicts(first, second, second))
        .satisfiesExactlyInAnyOrder(
            conflict ->
                assertThat(conflict)
                    .contains("'id' is long in one draft and string in another", "draft.yaml:4"),
            conflict -> assertThat(conflict).contains("lacks the fields [n]"),
            conflict ->
                assertThat(conflict).contains("'owner' is 'a' in one draft and 'b' in another"));
  }

  @Test
  void comparesNestedFieldsOfInputs() {
    String struct = "{name: s, type: struct, properties: [{name: zip, type: %s}]}";
    assertThat(
            conflicts(
                draft(
                    dataset("input", "s3://key:hunter2@b/in", "", struct.formatted("int")),
                    dataset("output", "/a", "", ID)),
                draft(
                    dataset("input", "s3://key:hunter2@b/in", "", struct.formatted("string")),
                    dataset("output", "/b", "", ID))))
        .singleElement()
        .asString()
        .startsWith("input s3://b/in: field 's.zip' is integer");
  }

  @Test
  void aDeleteSharesItsOutputWithAWriteThatReadsAtLeastAsMuch() {
    String marked = "extensions: {x-owesNoReads: true}";
    Contract insert = draft(dataset("input", "/a", "", ID), output("saveMode: append,", ID));
    Contract delete = draft("", output("", ID), marked);
    Contract deleteByA = draft(dataset("input", "/a", "", ID), output("", ID), marked);
    Contract deleteByB = draft(dataset("input", "/b", "", ID), output("", ID), marked);
    for (Contract merged :
        List.of(merge(delete, insert), merge(insert, delete), merge(deleteByA, delete, insert))) {
      assertThat(merged.outputs().get(0).derivedFrom()).containsExactly("a");
      assertThat(merged.extensions()).isEmpty();
    }
    assertThat(merge(deleteByA, deleteByB).outputs().get(0).derivedFrom())
        .containsExactly("a", "b");
    assertThat(optional(merge(insert, delete).inputs())).isEmpty();
    assertThat(optional(merge(deleteByB, insert).inputs())).containsExactly("/b");
    assertThat(optional(merge(insert, delete, draft("", output("", ID))).inputs()))
        .containsExactly("/a");
  }

  @Test
  void keepsARuleOnItsOwnOutput() {
    Contract merged =
        merge(
            draft("", output("", ID), "rules: [{type: forbid_cross_join}]"),
            draft("", dataset("output", "/b", "", ID)));
    assertThat(merged.rules()).singleElement().extracting(Rule::outputs).isEqualTo(List.of("out"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          overwriteScope: [id, dt]   | overwriteScope: [dt]        | overwriteScope: [dt]
          overwriteScope: [id]       | overwriteScope: [dt]        | x-none: 1
          overwriteScope: [dt]       | saveMode: append            | overwriteScope: [dt]
          overwriteScope: [dt]       | saveMode: overwrite         | x-none: 1
          mayOmit: [dt]              | mayOmit: []                 | mayOmit: [dt]
          mayOmit: []                | mayOmit: []                 | mayOmit: []
          mayOmit: [dt]              | x-none: 1                   | x-none: 1
          stagedAt: [/a]             | x-none: 1                   | stagedAt: [/a]
          whenHalfWritten: restore   | whenHalfWritten: finish     | whenHalfWritten: finish
          whenHalfWritten: restore   | x-none: 1                   | whenHalfWritten: restore
          optional: true             | x-none: 1                   | optional: true
          onViolation: warn          | x-none: 1                   | onViolation: warn
          quarantine: {location: /q} | checks: [{type: rowCount, gte: 1}] | quarantine: {location: /q}, checks: [{type: rowCount, gte: 1}]
          """)
  void mergesAKeySoThatBothRunsPass(String first, String second, String both) {
    String fields = ID + ", {name: dt, type: date, required: true}";
    Contract one = draft("", output(first + ",", fields));
    Contract other = draft("", output(second + ",", fields));
    String expected = merge(draft("", output(both + ",", fields))).toYaml();
    assertThat(merge(one, other).toYaml()).isEqualTo(expected);
    assertThat(merge(other, one).toYaml()).isEqualTo(expected);
  }

  @Test
  void twoQuarantinesConflictAndAReferenceFollowsItsInput() {
    String check = "checks: [{type: references, columns: [id], input: input}],";
    Contract referring = draft(dataset("input", "/people", "", ID), output(check, ID));
    assertThat(merge(referring, referring).outputs().get(0).checks())
        .singleElement()
        .hasToString("references(id in people(id))");
    assertThat(
            conflicts(
                draft("", output("quarantine: {location: /a},", ID)),
                draft("", output("quarantine: {location: /b},", ID))))
        .singleElement()
        .asString()
        .contains("'quarantine' differs");
  }

  @Test
  void aPatternTakesInItsLocationsUnlessOneDraftDeclaresBoth() {
    String pattern = dataset("a", "/e/t_{date}", "", ID);
    String day = dataset("b", "/e/t_20261225", "", ID);
    assertThat(merge(draft("", day), draft("", pattern)).outputs())
        .extracting(Dataset::location)
        .containsExactly("/e/t_{date}");
    assertThat(merge(draft("", day + "," + pattern), draft("", pattern)).outputs()).hasSize(2);
  }

  @Test
  void whatOnlySomeRunsHadIsOptional() {
    String daily = dataset("daily", "/daily", "derivedFrom: [a],", ID);
    String a = dataset("a", "/a", "", ID);
    Contract sunday =
        draft(a + "," + dataset("b", "/b", "", ID), daily + "," + dataset("w", "/weekly", "", ID));
    Contract merged = merge(run(draft(a, daily)), run(sunday));
    assertThat(optional(merged.outputs())).containsExactly("/weekly");
    assertThat(optional(merged.inputs())).containsExactly("/b");
    assertThat(optional(merge(draft(a, daily), sunday).outputs())).isEmpty();
  }

  @Test
  void scratchThatAFailedRunLeftBehindIsNoOutput() {
    String a = dataset("a", "/a", "", ID);
    Contract whole = draft(a, output("", ID), "enforcement: {scratch: [db.tmp]}");
    Contract failed =
        draft(
            a + "," + dataset("t", "db.tmp", "", ID),
            dataset("t", "db.tmp", "derivedFrom: [a],", ID)
                + ","
                + output("derivedFrom: [t],", ID));
    assertThat(merge(run(failed), run(whole)).toYaml()).isEqualTo(merge(whole).toYaml());
  }

  private static Contract run(Contract draft) {
    return ContractParser.parse(draft.toYaml().replace("inferred_contract", "job"), "run.yaml");
  }

  private static List<String> optional(List<Dataset> datasets) {
    return datasets.stream().filter(Dataset::optional).map(Dataset::location).toList();
  }

  @Test
  void refusesNoDrafts() {
    assertThatThrownBy(() -> ContractDraftMerger.merge(List.of(), "job", "1.0"))
        .hasMessageContaining("no draft");
  }
}
