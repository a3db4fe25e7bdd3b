package com.invaract.cli.internal.lint;

import static com.invaract.cli.internal.output.Diagnostic.Severity.ERROR;
import static com.invaract.cli.internal.output.Diagnostic.Severity.WARNING;

import com.invaract.cli.internal.lint.ProducerIndex.Producer;
import com.invaract.cli.internal.output.Diagnostic;
import com.invaract.cli.internal.output.Diagnostic.Severity;
import com.invaract.contract.Constraint;
import com.invaract.contract.DataType;
import com.invaract.contract.Dataset;
import com.invaract.contract.DatasetCheck;
import com.invaract.contract.DatasetOption;
import com.invaract.contract.Field;
import com.invaract.contract.Position;
import com.invaract.contract.spi.CaseSensitivity;
import com.invaract.contract.spi.CheckImplication;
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
      at(input.position().of("format"), output.position().of("format"))
          .add(
              ERROR,
              "INPUT_FORMAT_MISMATCH",
              "is read as " + input.format(),
              "is " + output.format());
    }
    if (output.optional() && !input.optional()) {
      at(input.position().of("location"), output.position().of("optional"))
          .add(WARNING, "MISSING_INPUT", "is read on every run", "is not written on every run");
    }
    csvOptions(output);
    keys(output);
    if (!output.fields().isEmpty()) {
      fields("", input.fields(), output.fields(), output.position());
    } else if (!input.fields().isEmpty()) {
      at(input.position().of("schema"), output.position())
          .add(WARNING, "MISSING_INPUT_FIELD", "declares fields", "has no schema");
    }
  }

  private void keys(Dataset output) {
    List<DatasetCheck> wanted =
        input.checks().stream().filter(DatasetCheck.Unique.class::isInstance).toList();
    for (DatasetCheck unmet : CheckImplication.unmet(output.checks(), wanted)) {
      at(unmet.position(), output.position().of("checks"))
          .add(
              ERROR,
              "INPUT_CONSTRAINT_NOT_PROMISED",
              "takes " + unmet + " as true",
              "does not promise it");
    }
  }

  private void csvOptions(Dataset output) {
    Map<CsvOption, String> written = CsvOption.meanings(output.option(DatasetOption.CSV));
    Mismatches mismatches = at(input.position().of("csv"), output.position().of("csv"));
    for (var read : CsvOption.meanings(input.option(DatasetOption.CSV)).entrySet()) {
      String promised = written.get(read.getKey());
      if (!read.getValue().equals(promised)) {
        mismatches.add(
            promised == null ? WARNING : ERROR,
            "INPUT_CSV_OPTIONS_MISMATCH",
            "is read with " + read.getKey().key() + " " + Quoted.of(read.getValue()),
            promised == null ? "does not declare it" : "has " + Quoted.of(promised));
      }
    }
  }

  private void fields(String parent, List<Field> wanted, List<Field> promised, Position owner) {
    Map<String, Field> byName = NAMES.index(promised, Field::name);
    for (Field want : wanted) {
      String path = parent + want.name();
      Field have = byName.get(NAMES.key(want.name()));
      if (want.required() && (have == null || !have.required())) {
        // An optional field is most often one whose author left `required` out.
        at(want.position(), have == null ? owner : have.position())
            .add(
                have == null ? ERROR : WARNING,
                "MISSING_INPUT_FIELD",
                "requires '" + path + "'",
                have == null ? "does not declare it" : "may leave it out");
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
    String read = "reads '" + path + "' as " + want.type();
    String written = (mayFit ? "promises only " : "writes it as ") + have.type();
    at(want.position(), have.position())
        .add(mayFit ? WARNING : ERROR, "INPUT_FIELD_TYPE_MISMATCH", read, written);
    return false;
  }

  private void values(String path, Field want, Field have) {
    if (!want.nullable() && have.nullable()) {
      String need = "needs '" + path + "' to be non-null";
      at(want.position(), have.position())
          .add(ERROR, "INPUT_FIELD_NULLABILITY_MISMATCH", need, "allows nulls");
    }
    for (Constraint unmet :
        ConstraintImplication.unmet(have.constraints(), want.constraints(), have.type())) {
      String need = "takes " + unmet + " of '" + path + "' as true";
      at(unmet.position(), have.position())
          .add(ERROR, "INPUT_CONSTRAINT_NOT_PROMISED", need, "does not promise it");
    }
    Map<String, String> tags = NAMES.index(have.sensitivityTags(), tag -> tag);
    want.sensitivityTags().forEach(tag -> tags.remove(NAMES.key(tag)));
    if (!tags.isEmpty()) {
      String lack = "does not tag '" + path + "' as " + String.join(", ", tags.values());
      at(want.position(), have.position())
          .add(WARNING, "INPUT_SENSITIVITY_TAG_MISSING", lack, "does");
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
    return struct.members().stream().map(member -> asField(member, field.position())).toList();
  }

  private static Field asField(DataType.Member m, Position at) {
    return new Field(
        m.name(), m.type(), true, true, null, List.of(), false, null, List.of(), List.of(), at);
  }

  private static boolean differ(@Nullable String read, @Nullable String written) {
    return read != null
        && written != null
        && Stream.of(read, written).noneMatch("table"::equalsIgnoreCase)
        && !Formats.canonical(read).equals(Formats.canonical(written));
  }

  private interface Mismatches {
    void add(Severity severity, String type, String ofInput, String ofOutput);
  }

  /** Reports mismatches between these lines of the consumer's and the producer's contracts. */
  private Mismatches at(Position here, Position there) {
    return (severity, type, want, have) -> {
      String message =
          "input '%s' %s, but %s %s (%s)".formatted(input.name(), want, producer, have, there);
      findings.add(new Diagnostic(severity, type, message, here));
    };
  }
}
