package com.invaract.cli.internal.lint;

import static com.invaract.cli.internal.output.Diagnostic.Severity.ERROR;
import static com.invaract.cli.internal.output.Diagnostic.Severity.WARNING;

import com.invaract.cli.internal.lint.ProducerIndex.Producer;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.Diagnostic.Severity;
import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.ConstraintImplication;
import com.invaract.contract.spi.CsvOption;
import com.invaract.contract.spi.Quoted;
import com.invaract.contract.spi.Types;
import com.invaract.verification.spi.dataset.Formats;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that an output promises all that an input relies on. */
record ProducerConsumerCheck(Producer producer, Dataset input, List<Diagnostic> findings) {
  private static final CaseSensitivity NAMES = CaseSensitivity.IGNORE_CASE;

  void check() {
    Dataset output = producer.output();
    if (differ(input.format(), output.format())) {
      add(
          ERROR,
          "INPUT_FORMAT_MISMATCH",
          "is read as " + input.format(),
          "is " + output.format(),
          input.position().of("format"),
          output.position().of("format"));
    }
    csvOptions(output);
    if (!output.fields().isEmpty()) {
      fields("", input.fields(), output.fields(), output.position());
    } else if (!input.fields().isEmpty()) {
      add(
          WARNING,
          "MISSING_INPUT_FIELD",
          "declares fields",
          "has no schema",
          input.position().of("schema"),
          output.position());
    }
  }

  private void csvOptions(Dataset output) {
    Map<CsvOption, String> written = CsvOption.meanings(output.option(DatasetOption.CSV));
    CsvOption.meanings(input.option(DatasetOption.CSV))
        .forEach(
            (option, read) -> {
              String promised = written.get(option);
              if (!read.equals(promised)) {
                add(
                    promised == null ? WARNING : ERROR,
                    "INPUT_CSV_OPTIONS_MISMATCH",
                    "is read with " + option.key() + " " + Quoted.of(read),
                    promised == null ? "does not declare it" : "has " + Quoted.of(promised),
                    input.position().of("csv"),
                    output.position().of("csv"));
              }
            });
  }

  private void fields(String parent, List<Field> wanted, List<Field> promised, Position owner) {
    Map<String, Field> byName = NAMES.index(promised, Field::name);
    for (Field want : wanted) {
      String path = parent + want.name();
      Field have = byName.get(NAMES.key(want.name()));
      if (want.required() && (have == null || !have.required())) {
        // An optional field is most often one whose author left `required` out.
        add(
            have == null ? ERROR : WARNING,
            "MISSING_INPUT_FIELD",
            "requires '" + path + "'",
            have == null ? "does not declare it" : "may leave it out",
            want.position(),
            have == null ? owner : have.position());
      }
      if (have != null && typeFits(path, want, have)) {
        values(path, want, have);
        fields(path + ".", members(want), members(have), have.position());
      }
    }
  }

  private boolean typeFits(String path, Field want, Field have) {
    boolean byMembers =
        !have.properties().isEmpty() && Types.accepts(have.type(), want.type(), NAMES);
    if (byMembers || Types.accepts(want.type(), have.type(), NAMES)) {
      return true;
    }
    boolean mayFit = Types.accepts(have.type(), want.type(), NAMES);
    add(
        mayFit ? WARNING : ERROR,
        "INPUT_FIELD_TYPE_MISMATCH",
        "reads '" + path + "' as " + want.type(),
        (mayFit ? "promises only " : "writes it as ") + have.type(),
        want.position(),
        have.position());
    return false;
  }

  private void values(String path, Field want, Field have) {
    if (!want.nullable() && have.nullable()) {
      add(
          ERROR,
          "INPUT_FIELD_NULLABILITY_MISMATCH",
          "needs '" + path + "' to be non-null",
          "allows nulls",
          want.position(),
          have.position());
    }
    for (Constraint unmet :
        ConstraintImplication.unmet(have.constraints(), want.constraints(), have.type())) {
      add(
          ERROR,
          "INPUT_CONSTRAINT_NOT_PROMISED",
          "takes " + unmet + " of '" + path + "' as true",
          "does not promise it",
          unmet.position(),
          have.position());
    }
    Map<String, String> tags = NAMES.index(have.sensitivityTags(), tag -> tag);
    want.sensitivityTags().forEach(tag -> tags.remove(NAMES.key(tag)));
    if (!tags.isEmpty()) {
      add(
          WARNING,
          "INPUT_SENSITIVITY_TAG_MISSING",
          "does not tag '" + path + "' as " + String.join(", ", tags.values()),
          "does",
          want.position(),
          have.position());
    }
  }

  /** A struct's fields, whether they are listed as properties or spelled out in its type. */
  private static List<Field> members(Field field) {
    DataType type = field.type();
    while (type instanceof DataType.ArrayOf array) {
      type = array.element();
    }
    if (!field.properties().isEmpty() || !(type instanceof DataType.StructOf struct)) {
      return field.properties();
    }
    return struct.members().stream()
        .map(
            member ->
                new Field(
                    member.name(),
                    member.type(),
                    true,
                    true,
                    null,
                    List.of(),
                    false,
                    null,
                    List.of(),
                    List.of(),
                    field.position()))
        .toList();
  }

  private static boolean differ(@Nullable String read, @Nullable String written) {
    return read != null
        && written != null
        && Stream.of(read, written).noneMatch("table"::equalsIgnoreCase)
        && !Formats.canonical(read).equals(Formats.canonical(written));
  }

  private void add(
      Severity severity, String type, String want, String have, Position here, Position there) {
    findings.add(
        new Diagnostic(
            severity,
            type,
            "input '%s' %s, but %s %s (%s)".formatted(input.name(), want, producer, have, there),
            here));
  }
}
