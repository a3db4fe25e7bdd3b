package com.invaract.beam.internal.io;

import static com.invaract.beam.testing.BeamJob.input;
import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.INPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.INPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_CATALOG_REGISTRATION;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_CSV_OPTIONS_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FORMAT_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_PARTITIONING_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.extensions.avro.io.AvroIO;
import org.apache.beam.sdk.io.DefaultFilenamePolicy;
import org.apache.beam.sdk.io.FileBasedSink;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.ShardNameTemplate;
import org.apache.beam.sdk.io.TFRecordIO;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.csv.CsvIO;
import org.apache.beam.sdk.io.json.JsonIO;
import org.apache.beam.sdk.io.parquet.ParquetIO;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.ValueProvider;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.Contextful;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.JsonToRow;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.commons.csv.CSVFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FileIosTest {
  private static final Schema ID =
      Schema.builder().addInt64Field("id").addNullableField("price", FieldType.DECIMAL).build();

  @RegisterExtension final BeamJob job = new BeamJob();

  private static Arguments io(
      String format, boolean hasColumns, BiConsumer<Pipeline, String> code) {
    return Arguments.of(format, hasColumns, code);
  }

  private static PCollection<byte[]> bytes(Pipeline pipeline) {
    return pipeline.apply(Create.of(List.of(new byte[] {1})));
  }

  private static PCollection<FileIO.ReadableFile> match(Pipeline pipeline, String pattern) {
    return pipeline.apply(FileIO.match().filepattern(pattern)).apply(FileIO.readMatches());
  }

  static Stream<Arguments> writes() {
    return Stream.of(
        io("parquet", true, (p, out) -> Orders.copyTo(out).accept(p)),
        io(
            "parquet",
            true,
            (p, out) -> Orders.records(p).apply(Orders.toParquet(out).withPrefix("dt=1/part"))),
        io(
            "parquet",
            true,
            (p, out) ->
                Orders.records(p)
                    .apply(
                        FileIO.<GenericRecord>write()
                            .via(ParquetIO.sink(Orders.AVRO))
                            .to(out)
                            .withNaming((w, pane, n, i, c) -> "f" + i))),
        io(
            "avro",
            true,
            (p, out) ->
                Orders.records(p).apply(AvroIO.writeGenericRecords(Orders.AVRO).to(out + "/part"))),
        io(
            "avro",
            true,
            (p, out) ->
                Orders.records(p)
                    .apply(FileIO.<GenericRecord>write().via(AvroIO.sink(Orders.AVRO)).to(out))),
        io("csv", true, (p, out) -> Orders.rows(p).apply(Orders.toCsv(out))),
        io("json", true, (p, out) -> Orders.rows(p).apply(JsonIO.writeRows(out + "/part"))),
        io("text", false, (p, out) -> Orders.lines(p).apply(TextIO.write().to(out + "/"))),
        io(
            "text",
            false,
            (p, out) ->
                Orders.lines(p)
                    .apply(
                        TextIO.write()
                            .to(out)
                            .withShardNameTemplate(ShardNameTemplate.DIRECTORY_CONTAINER))),
        io(
            "text",
            false,
            (p, out) ->
                Orders.lines(p)
                    .apply(FileIO.<String>write().via(TextIO.sink()).to("file://" + out))),
        io("tfrecord", false, (p, out) -> bytes(p).apply(TFRecordIO.write().to(out + "/part"))),
        io(
            "tfrecord",
            false,
            (p, out) -> bytes(p).apply(FileIO.<byte[]>write().via(TFRecordIO.sink()).to(out))));
  }

  @ParameterizedTest
  @MethodSource
  void writes(String format, boolean hasColumns, BiConsumer<Pipeline, String> write) {
    Consumer<Pipeline> code = pipeline -> write.accept(pipeline, job.out());

    job.with("checkOnly")
        .under(output("$OUT", hasColumns ? Orders.COLUMNS : "", "format: " + format))
        .passes(code);
    job.under(output("$OUT", "id string, country string!", "format: orc"));
    if (hasColumns) {
      job.rejects(
          code,
          OUTPUT_FORMAT_MISMATCH,
          OUTPUT_FIELD_TYPE_MISMATCH,
          OUTPUT_FIELD_NULLABILITY_MISMATCH);
    } else {
      assertThat(job.rejects(code, OUTPUT_FORMAT_MISMATCH, UNVERIFIABLE_WRITE))
          .hasMessageContaining("does not state its columns");
    }
  }

  static Stream<Arguments> reads() {
    CSVFormat csv =
        CSVFormat.DEFAULT.withHeader("id", "price").withAllowDuplicateHeaderNames(false);
    return Stream.of(
        read("parquet", true, (p, in) -> p.apply(ParquetIO.read(Orders.AVRO).from(in))),
        read("parquet", true, (p, in) -> match(p, in).apply(ParquetIO.readFiles(Orders.AVRO))),
        read(
            "parquet",
            false,
            (p, in) ->
                p.apply(
                    ParquetIO.parseGenericRecords(Object::toString)
                        .withCoder(StringUtf8Coder.of())
                        .from(in))),
        read("avro", true, (p, in) -> p.apply(AvroIO.readGenericRecords(Orders.AVRO).from(in))),
        read(
            "avro",
            true,
            (p, in) -> match(p, in).apply(AvroIO.readFilesGenericRecords(Orders.AVRO))),
        read(
            "csv",
            true,
            (p, in) -> p.apply(TextIO.read().from(in)).apply(CsvIO.parseRows(ID, csv)).getOutput()),
        read(
            "json",
            true,
            (p, in) -> match(p, in).apply(TextIO.readFiles()).apply(JsonToRow.withSchema(ID))),
        read("text", false, (p, in) -> p.apply(TextIO.read().from(in))),
        read("csv", false, (p, in) -> p.apply(TextIO.read().from(in))),
        read(
            "tfrecord", false, (p, in) -> p.apply(TFRecordIO.read().from(in).withoutValidation())));
  }

  private static Arguments read(
      String format, boolean hasColumns, BiFunction<Pipeline, String, PCollection<?>> code) {
    return Arguments.of(format, hasColumns, code);
  }

  @ParameterizedTest
  @MethodSource
  void reads(String format, boolean hasColumns, BiFunction<Pipeline, String, PCollection<?>> read) {
    Consumer<Pipeline> code =
        p ->
            read.apply(p, job.fill("$D/raw/dt=*/part-?"))
                .apply(ToString.elements())
                .apply(TextIO.write().to(job.out() + "/part"));
    job.with("checkOnly", "rejectUndeclaredInputs", "rejectOpaqueInputs");

    job.under(input("$D/raw", "id long, dt date", "format: " + format), output("$OUT", ""))
        .passes(code);
    assertThat(job.lastEvent().get("unverifiableInputs")).hasSize(hasColumns ? 0 : 1);
    job.under(input("$D/raw", "id string", "format: orc"), output("$OUT", ""));
    if (hasColumns) {
      job.rejects(code, INPUT_FORMAT_MISMATCH, INPUT_FIELD_TYPE_MISMATCH);
    } else {
      job.rejects(code, INPUT_FORMAT_MISMATCH);
    }
  }

  static Stream<BiConsumer<Pipeline, String>> aComputedDestinationIsRefused() {
    return Stream.of(
        (p, out) ->
            Orders.lines(p)
                .apply(
                    FileIO.<String, String>writeDynamic()
                        .by(line -> line)
                        .via(TextIO.sink())
                        .to(out)
                        .withDestinationCoder(StringUtf8Coder.of())
                        .withNaming(key -> FileIO.Write.defaultNaming(key, ""))),
        (p, out) ->
            Orders.lines(p)
                .apply(
                    FileIO.<String>write()
                        .via(TextIO.sink())
                        .to(out)
                        .withNaming((w, pane, n, i, c) -> i + "/f")),
        (p, out) ->
            Orders.lines(p).apply(TextIO.write().to(out + "/part").withShardNameTemplate("-SSS/f")),
        (p, out) ->
            Orders.lines(p)
                .apply(
                    TextIO.write()
                        .to(DefaultFilenamePolicy.fromParams(new DefaultFilenamePolicy.Params()))
                        .withTempDirectory(FileBasedSink.convertToFileResourceIfPossible(out))),
        (p, out) ->
            Orders.lines(p)
                .apply(TextIO.write().to(p.getOptions().as(TemplateOptions.class).getTarget())));
  }

  public interface TemplateOptions extends PipelineOptions {
    ValueProvider<String> getTarget();

    void setTarget(ValueProvider<String> target);
  }

  @ParameterizedTest
  @MethodSource
  void aComputedDestinationIsRefused(BiConsumer<Pipeline, String> write) {
    job.under(output("$OUT", "")).set("trustedSteps", "*");

    assertThat(job.rejects(pipeline -> write.accept(pipeline, job.out()), UNVERIFIABLE_WRITE))
        .hasMessageContaining("computes its destination");
  }

  @Test
  void filesAreAnOverwriteOnlyIfEveryRunReplacesThemAll() {
    Consumer<Pipeline> fixed =
        p -> Orders.records(p).apply(Orders.toParquet(job.out()).withNumShards(2));
    job.under(output("$OUT", Orders.COLUMNS, "saveMode: overwrite"));

    assertThat(job.rejects(Orders.copyTo(job.out()), UNVERIFIABLE_WRITE))
        .hasMessageContaining("withNumShards");
    job.passes(fixed);
    assertThat(job.files()).contains("out/output-00001-of-00002.parquet");
    job.file("data/out/_SUCCESS", "");
    job.with("checkOnly").passes(fixed);
    job.rejects(
        p -> Orders.records(p).apply(Orders.toParquet(job.out()).withNumShards(3)),
        UNVERIFIABLE_WRITE);
    job.under(output("$OUT", "", "saveMode: append")).rejects(fixed, OUTPUT_SAVE_MODE_MISMATCH);
    job.under(output("$OUT", "", "overwriteScope: [dt]"))
        .rejects(fixed, OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    job.file("data/out/dt=0/old", "");
    job.passes(
        p -> Orders.records(p).apply(Orders.toParquet(job.out() + "/dt=1").withNumShards(1)));
    job.rejects(fixed, UNVERIFIABLE_WRITE);
  }

  @Test
  void anAbsolutePrefixReplacesTheDirectory() {
    job.under(output("$OUT", ""))
        .passes(
            p ->
                Orders.records(p)
                    .apply(
                        Orders.toParquet(job.out() + "-other")
                            .withPrefix(job.out() + "/part")
                            .withNumShards(1)));
    assertThat(job.files()).contains("out/part-00000-of-00001.parquet");
  }

  private static final class OwnSink<T> implements FileIO.Sink<T> {
    private static final long serialVersionUID = 1L;

    @Override
    public void open(WritableByteChannel channel) {}

    @Override
    public void write(T element) {}

    @Override
    public void flush() {}
  }

  @Test
  void aSinkOfTheUsersHasTheColumnsOfTheRowsThatItIsGiven() {
    Consumer<Pipeline> rows =
        p -> Orders.rows(p).apply(FileIO.<Row>write().via(new OwnSink<>()).to(job.out()));
    job.with("checkOnly").under(output("$OUT", Orders.COLUMNS)).passes(rows);
    job.rejects(
        p ->
            Orders.rows(p)
                .apply(
                    FileIO.<Row>write()
                        .via(
                            Contextful.fn((Row row) -> row.getString("country")),
                            new OwnSink<String>())
                        .to(job.out())),
        UNVERIFIABLE_WRITE);
    job.under(output("$OUT", "tier string")).rejects(rows, MISSING_OUTPUT_FIELD);
  }

  @Test
  void compressedTextReplacesItsOwnFiles() {
    Consumer<Pipeline> code =
        p ->
            p.apply(Create.of("a"))
                .apply(
                    TextIO.write()
                        .to(job.out() + "/part")
                        .withNumShards(1)
                        .withCompression(org.apache.beam.sdk.io.Compression.GZIP));

    job.under(output("$OUT", "value string", "saveMode: overwrite"))
        .passes(code)
        .with("checkOnly")
        .passes(code);

    assertThat(job.files()).containsExactly("out", "out/part-00000-of-00001.gz");
  }

  @Test
  void csvOptionsAndTheHeadersColumnsAreCompared() {
    Consumer<Pipeline> code =
        p ->
            Orders.rows(p)
                .apply(
                    CsvIO.writeRows(
                        job.out() + "/part",
                        CSVFormat.DEFAULT.withDelimiter(';').withHeader("id")));

    job.with("checkOnly", "rejectUndeclaredFields")
        .under(output("$OUT", "id long", "format: csv", "csv: {delimiter: ';', header: true}"))
        .passes(code);
    job.under(output("$OUT", "id long, amount double", "format: csv", "csv: {delimiter: ','}"))
        .rejects(code, OUTPUT_CSV_OPTIONS_MISMATCH, MISSING_OUTPUT_FIELD);
  }

  @Test
  void filesHaveNoCatalogAndNoPartitionsButTheirDirectories() {
    job.with("checkOnly")
        .under(output("$OUT", "dt date partitioned: true", "catalog: {required: true}"));

    job.rejects(Orders.copyTo(job.out() + "/dt=2026-01-01"), MISSING_OUTPUT_CATALOG_REGISTRATION);
    job.under(output("$OUT", "country string partitioned: true"))
        .rejects(Orders.copyTo(job.out()), OUTPUT_PARTITIONING_MISMATCH);
  }
}
