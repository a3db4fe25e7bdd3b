package com.invaract.contract;

import static com.invaract.contract.Samples.HEAD;
import static com.invaract.contract.Samples.contract;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.lines;
import static com.invaract.contract.Samples.withFields;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.Types;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * A schema that is left out, CSV options, the compatibility rule, and the types of other engines.
 */
class OptionalKeysTest {
  private static String output(String keys) {
    return HEAD + "outputs:\n- name: out\n  location: /out\n" + keys.indent(2);
  }

  private static Map<CsvOption, String> csv(Contract contract) {
    return CsvOption.meanings(contract.outputs().get(0).option(DatasetOption.CSV));
  }

  @Test
  void aSchemaMayBeLeftOutButNotLeftEmpty() {
    Contract contract = contract(output(""));
    assertThat(lines(contract.notices()))
        .containsExactly("c.yaml:4: output 'out' has no 'schema', so no column is checked");
    assertThat(contract(contract.toYaml()).outputs().get(0).fields()).isEmpty();
    assertThat(faults(output("schema:"))).singleElement().asString().contains("has no fields");
  }

  @Test
  void csvOptionsAreReadByMeaningAndWrittenBack() {
    Contract contract =
        contract(
            output(
                "csv: {sep: '\\t', header: YES, encoding: latin1, quote: \"\\0\", escape: '\\', nullValue: NULL, dateFormat: \"dd'.'MM\"}"));
    assertThat(csv(contract))
        .isEqualTo(
            Map.of(
                CsvOption.DELIMITER,
                "\t",
                CsvOption.HEADER,
                "true",
                CsvOption.ENCODING,
                "ISO-8859-1",
                CsvOption.QUOTE,
                "",
                CsvOption.ESCAPE,
                "\\",
                CsvOption.NULL_VALUE,
                "NULL",
                CsvOption.DATE_FORMAT,
                "dd.MM"));
    assertThat(csv(contract(contract.toYaml()))).isEqualTo(csv(contract));
    Dataset moved = contract.outputs().get(0).withLocation("/moved");
    assertThat(moved.options()).isEqualTo(contract.outputs().get(0).options());
  }

  @Test
  void badCsvOptionsAreFaults() {
    assertThat(
            faults(
                output(
                    "csv:\n  delimiter: |\n  sep: x\n  header: 2\n  encoding: utf-9\n  quote: ab\n  escape: #\n  nullvalue: x")))
        .containsExactly(
            "c.yaml:7: 'delimiter' must be one or more characters, in quotes",
            "c.yaml:8: 'sep' and 'delimiter' are one option; give only one",
            "c.yaml:9: 'header' must be true or false",
            "c.yaml:10: 'encoding' must be a character set such as UTF-8",
            "c.yaml:11: 'quote' must be one character, or '' for none",
            "c.yaml:12: 'escape' has no value; put the value in quotes",
            "c.yaml:13: unknown key 'nullvalue' in 'csv'; did you mean 'nullValue'?");
  }

  @Test
  void diffComparesCsvOptionsByMeaning() {
    Contract older = contract(output("csv: {sep: '\\t', header: true, quote: x}"));
    Contract newer = contract(output("csv: {delimiter: \"\\t\", header: no, encoding: utf8}"));
    assertThat(ContractCompatibility.compare(older, newer).changes())
        .map(change -> change.level() + " " + change.message())
        .containsExactly(
            "BREAKING output 'out' changes csv header from 'true' to 'false'",
            "MINOR output 'out' changes csv encoding from none to 'UTF-8'",
            "BREAKING output 'out' changes csv quote from 'x' to none");
  }

  @Test
  void aMergeKeepsWhatBothDraftsShare() {
    List<Contract> drafts =
        List.of(
            contract(
                output(
                    "csv: {sep: ';', header: true}\nschema: {fields: [{name: a, required: true}]}")),
            contract(output("csv: {delimiter: ';', header: false}")));
    Contract merged =
        ((ContractDraftMerger.Merged) ContractDraftMerger.merge(drafts, "job", "1.0")).contract();
    assertThat(csv(merged)).isEqualTo(Map.of(CsvOption.DELIMITER, ";"));
    assertThat(merged.outputs().get(0).fields()).isEmpty();
  }

  @Test
  void backwardCompatibilityForbidsBreakingChangesInItsScope() {
    String both = output("format: csv") + "- {name: other, location: /other}\n";
    Contract changed = contract(both.replace("csv", "json"));
    Map.of(
            "mode: Backward",
            1,
            "mode: full, outputs: out",
            1,
            "mode: backward, outputs: other",
            0,
            "mode: none",
            0)
        .forEach(
            (keys, count) -> {
              Contract ruled = contract(both + "rules: [{type: compatibility, " + keys + "}]");
              assertThat(ContractCompatibility.forbidden(ruled, changed)).as(keys).hasSize(count);
              assertThat(ContractCompatibility.forbidden(changed, contract(ruled.toYaml())))
                  .as(keys)
                  .hasSize(count);
            });
    assertThat(faults(both + "rules: [{type: compatibility, mode: backwards}]"))
        .containsExactly("c.yaml:8: unknown mode 'backwards'; did you mean 'backward'?");
  }

  @Test
  void timeJsonAndGeographyAreKnown() {
    Contract contract =
        contract(
            withFields(
                "{name: a, type: TIME}",
                "{name: b, type: json}",
                "{name: c, type: geography(4326)}"));
    assertThat(contract.notices()).isEmpty();
    assertThat(Types.accepts(Types.TIME, new DataType.Primitive("time(6)"), CaseSensitivity.EXACT))
        .isTrue();
    assertThat(Types.accepts(Types.TIME, Types.TIMESTAMP, CaseSensitivity.EXACT)).isFalse();
  }
}
