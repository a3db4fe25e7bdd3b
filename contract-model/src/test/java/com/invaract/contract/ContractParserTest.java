package com.invaract.contract;

import static com.invaract.contract.Samples.HEAD;
import static com.invaract.contract.Samples.MINIMAL;
import static com.invaract.contract.Samples.contract;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.withFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.spi.PropertiesFiles;
import com.invaract.contract.spi.Types;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContractParserTest {
  private static final String CLEAN =
      withFields("name: größe😀\n      type: long\n      required: true");

  private static Field field(String text) {
    return contract(withFields(text)).outputs().get(0).fields().get(0);
  }

  @Test
  void readsEveryKeyOfADatasetWithItsLine() {
    Dataset dataset =
        contract(
                HEAD
                    + """
                    outputs:
                      - name: out
                        location: sales.totals
                        type: data_asset
                        description: Totals.
                        format: delta
                        saveMode: ErrorIfExists
                        partitionOverwriteMode: DYNAMIC
                        derivedFrom: []
                        catalog: {required: yes, technology: delta, namespace: sales}
                        schema: {fields: [{name: a}]}
                    """)
            .outputs()
            .get(0);
    assertThat(dataset)
        .extracting(
            "location",
            "type",
            "description",
            "format",
            "saveMode",
            "partitionOverwriteMode",
            "derivedFrom")
        .containsExactly(
            "sales.totals",
            DatasetType.DATA_ASSET,
            "Totals.",
            "delta",
            SaveMode.ERROR,
            PartitionOverwriteMode.DYNAMIC,
            List.of());
    assertThat(dataset.catalog())
        .extracting("required", "technology", "namespace")
        .containsExactly(true, "delta", List.of("sales"));
    assertThat(dataset.position()).hasToString("c.yaml:4");
    assertThat(dataset.position().of("format")).hasToString("c.yaml:8");
    assertThat(dataset.position().of("saveMode")).hasToString("c.yaml:9");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {name: a}                                | false | true
      {name: a, required: ON}                  | true  | false
      {name: a, required: yes, nullable: Yes}  | true  | true
      {name: a, nullable: off}                 | false | false
      """)
  void nullableDefaultsToTheOppositeOfRequired(String text, Boolean required, Boolean nullable) {
    assertThat(field(text)).extracting("required", "nullable").containsExactly(required, nullable);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      BIGINT                                | long
      VarChar( 20 )                         | string
      numeric(10)                           | decimal(10,0)
      decimal                               | decimal
      timestamp_ltz                         | timestamp
      INTERVAL  DAY TO SECOND               | interval day to second
      MAP < string , array<DEC(10, 2)> >    | map<string,array<decimal(10,2)>>
      struct<Id INT, `a b``c`: struct<>>    | struct<Id:integer,`a b``c`:struct<>>
      """)
  void readsTypesInAnySpelling(String typed, String canonical) {
    assertThat(field("{name: a, type: '" + typed + "'}").type()).hasToString(canonical);
  }

  @Test
  void keepsScalarsAsTyped() {
    Contract contract =
        ContractParser.parse(
            withFields(
                        "{name: no, constraints: [{type: oneOf, values: [NO, true, 010, 1e3]}]}",
                        "{name: 007}",
                        "{name: null}")
                    .replace("1.0.0", "1.10")
                + "extensions: {tier: 01, live: yes, tags: [1.50]}\n",
            "c.yaml");
    List<Field> fields = contract.outputs().get(0).fields();
    assertThat(contract.reference()).isEqualTo("job@1.10");
    assertThat(fields).extracting(Field::name).containsExactly("no", "007", "null");
    assertThat(fields.get(0).constraints().get(0)).hasToString("oneOf(NO, true, 010, 1e3)");
    assertThat(contract.extensions())
        .isEqualTo(Map.of("tier", "01", "live", "yes", "tags", List.of("1.50")));
  }

  @Test
  void readsFlagsAsValuesOfABooleanField() {
    assertThat(
            field("{name: a, type: boolean, constraints: [{type: equals, value: YES}]}")
                .constraints()
                .get(0))
        .hasToString("equals(true)");
  }

  @Test
  void keepsUnknownTopLevelKeysButNotAnchorHolders() {
    assertThat(
            contract(MINIMAL + "state: new\nx-team: red\nx-shared: {url: &u secret}\n")
                .extensions())
        .isEqualTo(Map.of("state", "new", "x-team", "red"));
  }

  @Test
  void ownKeysWinOverMergedOnesAndEarlierMergesOverLater() {
    String anchors =
        "x-a: &a {type: long, required: true}\nx-b: &b {type: date, partitioned: true}\n";
    Field field =
        contract(anchors + withFields("{required: false, <<: [*a, *b], name: id}"))
            .outputs()
            .get(0)
            .fields()
            .get(0);
    assertThat(field)
        .extracting("type", "required", "partitioned")
        .containsExactly(Types.LONG, false, true);
    assertThat(field.position().of("type")).hasToString("c.yaml:1");
  }

  @Test
  void normalizesBuiltInRulesAndLeavesCustomOnesFree() {
    List<Rule> rules =
        contract(
                MINIMAL
                    + """
                    customRuleTypes: {Mine: a.B}
                    rules:
                      - {type: Allowed_Update_Columns, columns: a, includeMerge: Yes, outputs: out, x-why: so}
                      - {type: Mine, depth: {max: 3}}
                    """)
            .rules();
    assertThat(rules).extracting(Rule::type).containsExactly("allowed_update_columns", "Mine");
    assertThat(rules.get(0).parameters())
        .isEqualTo(Map.of("columns", List.of("a"), "includeMerge", "true"));
    assertThat(rules.get(0).outputs()).containsExactly("out");
    assertThat(rules.get(1).parameters()).isEqualTo(Map.of("depth", Map.of("max", "3")));
  }

  static Stream<String> otherWaysToTypeIt() {
    return Stream.of(
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\t\n"),
        CLEAN.replace(": ", ":\t"),
        CLEAN.replace("\n", "\t# note\n\t# another\n"),
        CLEAN.strip(),
        "%YAML 1.2\n---\n" + CLEAN + "...\n",
        "---\n" + CLEAN + "---\n",
        CLEAN + "status:\ninputs: null\nrules: ~\n",
        """
        {
        \t"id":"job",\t"version":\t"1.0.0",
        \t"outputs": [
        \t\t{"name": "out", "location": "\\/out", "schema": {"fields": [
        \t\t\t{"name": "größe\\ud83d\\ude00", "type": "long", "required": true}]}}
        \t]
        }
        """);
  }

  @ParameterizedTest
  @MethodSource
  void otherWaysToTypeIt(String text) {
    assertThat(ContractParser.parse(text, "c.yaml").toYaml()).isEqualTo(contract(CLEAN).toYaml());
  }

  @Test
  void keepsTabsInsideValues() {
    assertThat(contract(MINIMAL + "a:\t😀\tb\t\nc:\t'd\te'\nf: |\n  g\n  \th\n").extensions())
        .isEqualTo(Map.of("a", "😀\tb", "c", "d\te", "f", "g\n\th\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void readsEachEncodingWithOrWithoutAMark(String charset) {
    for (String mark : List.of("", Character.toString(0xFEFF))) {
      byte[] bytes = (mark + CLEAN).getBytes(Charset.forName(charset));
      assertThat(ContractParser.using(name -> new ByteArrayInputStream(bytes)).read("c.yaml"))
          .isEqualTo(contract(CLEAN));
    }
  }

  @Test
  void namesAFileThatCannotBeRead(@TempDir Path dir) throws IOException {
    Path latin1 =
        Files.write(
            dir.resolve("old.yaml"),
            withFields("name: größe").getBytes(StandardCharsets.ISO_8859_1));
    assertThat(faults(() -> ContractParser.parse(latin1)))
        .containsExactly(latin1 + ":8: this line is not UTF-8 text; save the file as UTF-8");
    assertThat(faults(() -> ContractParser.parse(dir.resolve("no.yaml"))))
        .containsExactly(dir.resolve("no.yaml") + ": the file can't be read: no such file");
    assertThat(faults(() -> ContractParser.parse(dir)).get(0))
        .startsWith(dir + ": the file can't be read");
  }

  @Test
  void readsPropertiesWithoutTrailingBlanks() {
    assertThat(PropertiesFiles.parse("# note\r\na = /x \t\r\nb: one\\\r\n  two\r\n"))
        .isEqualTo(Map.of("a", "/x", "b", "onetwo"));
    assertThat(faults(() -> PropertiesFiles.parse("a=C:\\users", "m.properties")).get(0))
        .startsWith("m.properties: a \\u escape");
  }
}
