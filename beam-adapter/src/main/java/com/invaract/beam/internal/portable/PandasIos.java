package com.invaract.beam.internal.portable;

import com.fasterxml.jackson.databind.JsonNode;
import com.invaract.beam.internal.dataset.FileDatasets;
import com.invaract.beam.internal.graph.Destination;
import com.invaract.beam.internal.graph.StepRole;
import com.invaract.contract.DataType.Member;
import com.invaract.contract.spi.CsvOption;
import com.invaract.verification.spi.dataset.DatasetRef;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The IOs of Beam's DataFrames, which its CSV and JSON transforms apply too. */
final class PandasIos {
  static final String READ = "apache_beam.dataframe.io._ReadFromPandas";
  static final String READ_ROWS = "apache_beam.dataframe.io.ReadViaPandas";
  static final String WRITE = "apache_beam.dataframe.io._WriteToPandas";
  static final String WRITE_ROWS = "apache_beam.dataframe.io.WriteViaPandas";

  private static final String CSV = "csv";

  private PandasIos() {}

  static StepRole read(PortableTransform transform) {
    JsonNode read = transform.configOfPart(READ).orElseThrow();
    JsonNode arguments = read.path("kwargs");
    String format = PortableTransform.typeOf(read.path("reader")).replaceFirst(".*\\.read_", "");
    boolean showsAll =
        transform.type().equals(READ_ROWS)
            && Stream.of("usecols", "index_col", "columns").noneMatch(arguments::hasNonNull);
    StepRole.Source source =
        FileDatasets.read(
            read.required("path").asText(), format, showsAll ? transform.outputColumns() : null);
    boolean hasHeader =
        arguments.has("header") ? arguments.hasNonNull("header") : !arguments.hasNonNull("names");
    return new StepRole.Source(
        withOptions(source.datasets().get(0), arguments, hasHeader), source.columns());
  }

  static StepRole write(PortableTransform transform) {
    JsonNode write = transform.configOfPart(WRITE).orElseThrow();
    JsonNode arguments = write.path("kwargs");
    String format = write.required("writer").asText().replaceFirst("^to_", "");
    Optional<String> directory =
        PythonFiles.directoryOf(transform.configOfPart(PythonFiles.WRITE_TO_FILES).orElseThrow());
    if (directory.isEmpty()) {
      return StepRole.UnverifiableSink.computed();
    }
    DatasetRef files =
        withOptions(
            FileDatasets.directory(directory.get(), format),
            arguments,
            arguments.path("header").asBoolean(true));
    List<Member> fields = transform.type().equals(WRITE_ROWS) ? transform.inputColumns() : null;
    return new StepRole.Sink(
        Destination.files(files, fields == null ? null : written(fields, format, arguments)));
  }

  /** Null if the arguments rename the fields, add an index, or lay them out as something else. */
  private static @Nullable List<Member> written(
      List<Member> fields, String format, JsonNode arguments) {
    if (format.equals("json")) {
      return arguments.path("orient").asText().equals("records") ? fields : null;
    }
    if (!format.equals(CSV)
        || arguments.path("index").asBoolean(true)
        || arguments.path("header").isArray()) {
      return null;
    }
    return arguments.hasNonNull("columns")
        ? PortableTransform.texts(arguments.path("columns")).stream()
            .flatMap(name -> fields.stream().filter(field -> field.name().equals(name)))
            .toList()
        : fields;
  }

  private static DatasetRef withOptions(DatasetRef files, JsonNode arguments, boolean hasHeader) {
    if (!CSV.equals(files.format())) {
      return files;
    }
    String quote = arguments.path("quotechar").asText("\"");
    Map<CsvOption, String> options = new EnumMap<>(CsvOption.class);
    options.put(CsvOption.HEADER, String.valueOf(hasHeader));
    options.put(
        CsvOption.DELIMITER, arguments.path("delimiter").asText(arguments.path("sep").asText(",")));
    options.put(CsvOption.ENCODING, arguments.path("encoding").asText("UTF-8"));
    options.put(CsvOption.QUOTE, quote);
    // Unless told otherwise, pandas escapes a quote by another.
    options.put(
        CsvOption.ESCAPE,
        arguments.path("doublequote").asBoolean(true)
            ? quote
            : arguments.path("escapechar").asText(""));
    options.put(CsvOption.NULL_VALUE, arguments.path("na_rep").asText(""));
    return files.withCsvOptions(options);
  }
}
