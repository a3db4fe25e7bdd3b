package com.invaract.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Constraint.Bounds;
import com.invaract.contract.spi.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ContractWriterTest {
  private static final List<String> AWKWARD =
      List.of(
          "no",
          "null",
          "~",
          "007",
          "1.10",
          "-0",
          "1e3",
          "0.0000001",
          "<<",
          "-",
          "---",
          "?",
          ":",
          ": ",
          " #",
          "'",
          "\"",
          "\\",
          "`",
          ",",
          "[",
          "}",
          "&a",
          "*a",
          "!t",
          "%",
          "@",
          "|",
          ">",
          " ",
          "\t",
          "\n",
          "\r",
          "\0",
          "größe",
          "😀",
          "${v}",
          "a.b",
          "x-",
          "k".repeat(1_100),
          Character.toString(0x85),
          Character.toString(0x2028),
          Character.toString(0xFEFF),
          Character.toString(0xD800),
          Character.toString(0xFFFF));

  @Test
  void writesTheStyleOfADraft() {
    String text =
        """
        id: inferred_contract
        version: 0.1.0
        status: draft
        outputs:
        - name: output
          location: /data/out
          format: parquet
          schema:
            fields:
            - name: id
              type: map<string,array<struct<x:decimal(10,2)>>>
              required: true
              nullable: true
          saveMode: overwrite
          derivedFrom: []
        extensions:
          owner: orders-team
          tier: "1"
        """;
    assertThat(Samples.contract(text).toYaml()).isEqualTo(text);
  }

  @Property(tries = 200, seed = "7")
  void writingThenParsingGivesTheSameContract(@ForAll long seed) {
    Contract contract = new Generator(new Random(seed)).contract();
    assertThat(Samples.contract(contract.toYaml()))
        .usingRecursiveComparison()
        .ignoringFieldsOfTypes(Position.class)
        .ignoringFields("notices")
        .isEqualTo(contract);
  }

  private record Generator(Random random) {
    private static final Position AT = Position.NONE;

    Contract contract() {
      List<Dataset> inputs = unique(0, name -> dataset(name, null));
      List<Dataset> outputs =
          unique(1, name -> dataset(name, maybe(inputs.stream().map(Dataset::name).toList())));
      List<Rule> rules =
          List.of(
              new Rule("mine", Map.of("k" + text(), value(2)), List.of(), AT),
              new Rule(
                  "allowed_update_columns",
                  Map.of(
                      "columns", several(0, this::text), "includeMerge", "" + random.nextBoolean()),
                  List.of(outputs.get(0).name()),
                  AT));
      return new Contract(
          name(),
          pick(List.of("1.10", "0.1.0", "01.0")),
          maybe(text()),
          inputs,
          outputs,
          rules,
          Map.of("mine", name()),
          map(3),
          List.of(),
          AT);
    }

    Dataset dataset(String name, List<String> derivedFrom) {
      CatalogRequirement catalog =
          new CatalogRequirement(
              random.nextBoolean(),
              maybe(text()),
              maybe(text()),
              maybe(text()),
              maybe(several(0, this::text)),
              maybe(text()),
              AT);
      return new Dataset(
          name,
          name(),
          maybe(pick(List.of(DatasetType.values()))),
          maybe(text()),
          maybe(text()),
          maybe(pick(List.of(SaveMode.values()))),
          maybe(pick(List.of(PartitionOverwriteMode.values()))),
          maybe(catalog),
          derivedFrom,
          fields(2),
          AT);
    }

    List<Field> fields(int depth) {
      List<Field> fields = new ArrayList<>(unique(1, name -> field(name, depth)));
      Constraint sibling =
          new Constraint.FieldRange(new Bounds(null, fields.get(0).name(), null, null), AT);
      fields.add(field("last", Types.LONG, List.of(sibling), List.of()));
      return fields;
    }

    Field field(String name, int depth) {
      Bounds bounds =
          new Bounds(
              pick(List.of("-1", "0.10", "+1", "1e0", "-0.0", "007")), null, null, maybe("10.50"));
      List<Constraint> onText =
          List.of(
              new Constraint.Equals(text(), AT),
              new Constraint.OneOf(several(1, this::text), AT),
              new Constraint.Length(maybe(2), maybe(0), 3, AT),
              new Constraint.Regex(Pattern.quote(text()), AT));
      return switch (random.nextInt(depth > 0 ? 4 : 3)) {
        case 0 -> field(name, type(3), List.of(), List.of());
        case 1 -> field(name, Types.STRING, onText, List.of());
        case 2 -> field(name, Types.DOUBLE, List.of(new Constraint.Range(bounds, AT)), List.of());
        default -> field(name, DataType.Family.STRUCT, List.of(), fields(depth - 1));
      };
    }

    Field field(String name, DataType type, List<Constraint> constraints, List<Field> members) {
      return new Field(
          name,
          type,
          random.nextBoolean(),
          random.nextBoolean(),
          maybe(text()),
          several(0, this::text),
          random.nextBoolean(),
          maybe(random.nextInt(Integer.MAX_VALUE)),
          constraints,
          members,
          AT);
    }

    DataType type(int depth) {
      return switch (random.nextInt(depth > 0 ? 6 : 3)) {
        case 0 ->
            pick(
                List.of(
                    Types.LONG,
                    Types.TIMESTAMP_NTZ,
                    Types.VOID,
                    new DataType.Primitive("interval day")));
        case 1 -> pick(List.of(DataType.Family.values()));
        case 2 -> new DataType.Decimal(38, random.nextInt(39));
        case 3 -> new DataType.ArrayOf(type(depth - 1));
        case 4 -> new DataType.MapOf(type(depth - 1), type(depth - 1));
        default ->
            new DataType.StructOf(
                several(0, () -> new DataType.Member(text(), type(depth - 1), true)));
      };
    }

    Object value(int depth) {
      return switch (random.nextInt(depth > 0 ? 3 : 1)) {
        case 0 -> text();
        case 1 -> several(0, () -> value(depth - 1));
        default -> map(depth - 1);
      };
    }

    Map<String, Object> map(int depth) {
      Map<String, Object> map = new LinkedHashMap<>();
      several(0, this::text).forEach(key -> map.put(key, value(depth)));
      return map;
    }

    String text() {
      return String.join("", several(0, () -> pick(AWKWARD)));
    }

    String name() {
      return Stream.generate(this::text).filter(text -> !text.isBlank()).findFirst().orElseThrow();
    }

    <T> List<T> unique(int least, Function<String, T> named) {
      return several(least, this::name).stream().distinct().map(named).toList();
    }

    <T> List<T> several(int least, Supplier<T> item) {
      return Stream.generate(item).limit(least + (long) random.nextInt(3)).toList();
    }

    <T> T pick(List<T> choices) {
      return choices.get(random.nextInt(choices.size()));
    }

    <T> T maybe(T value) {
      return random.nextBoolean() ? value : null;
    }
  }
}
