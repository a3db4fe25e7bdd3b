package com.invaract.beam.testing;

import com.invaract.verification.notification.testing.Checkout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.csv.CsvIO;
import org.apache.beam.sdk.io.parquet.ParquetIO;
import org.apache.beam.sdk.schemas.transforms.Convert;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.commons.csv.CSVFormat;
import org.apache.parquet.avro.AvroParquetWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.io.LocalOutputFile;

/**
 * The Parquet files {@code $IN/orders} and {@code $IN/customers}, and small pipelines over them.
 */
public final class Orders {
  public static final String COLUMNS = "id long!, customer_id long, amount double, country string";
  public static final org.apache.avro.Schema AVRO =
      SchemaBuilder.record("Order")
          .fields()
          .requiredLong("id")
          .optionalLong("customer_id")
          .optionalDouble("amount")
          .optionalString("country")
          .endRecord();
  private static final org.apache.avro.Schema CUSTOMER =
      SchemaBuilder.record("Customer")
          .fields()
          .optionalLong("customer_id")
          .optionalString("name")
          .optionalString("email")
          .endRecord();
  private static final Path ROOT = create();

  private Orders() {}

  static Path root() {
    return ROOT;
  }

  public static PCollection<GenericRecord> records(Pipeline pipeline) {
    return read(pipeline, "orders", AVRO);
  }

  public static PCollection<Row> rows(Pipeline pipeline) {
    return records(pipeline).apply(Convert.toRows());
  }

  public static PCollection<Row> customers(Pipeline pipeline) {
    return read(pipeline, "customers", CUSTOMER).apply("CustomerRows", Convert.toRows());
  }

  public static PCollection<String> lines(Pipeline pipeline) {
    return records(pipeline).apply(ToString.elements());
  }

  public static FileIO.Write<Void, GenericRecord> toParquet(String directory) {
    return FileIO.<GenericRecord>write()
        .via(ParquetIO.sink(AVRO))
        .to(directory)
        .withSuffix(".parquet");
  }

  public static Consumer<Pipeline> copyTo(String directory) {
    return pipeline -> records(pipeline).apply("Copy", toParquet(directory));
  }

  public static CsvIO.Write<Row> toCsv(String directory) {
    return CsvIO.writeRows(directory + "/part", CSVFormat.DEFAULT).withNumShards(1);
  }

  private static PCollection<GenericRecord> read(
      Pipeline pipeline, String name, org.apache.avro.Schema schema) {
    return pipeline.apply(
        name,
        ParquetIO.read(schema).withBeamSchemas(true).from(ROOT + "/in/" + name + "/*.parquet"));
  }

  private static Path create() {
    try {
      Path root =
          Checkout.newFolder(Files.createDirectories(Path.of("target").toAbsolutePath()), "beam");
      write(
          root.resolve("in/orders"),
          AVRO,
          new Object[][] {{1L, 10L, 5.0, "DE"}, {2L, 10L, 7.5, "FR"}, {3L, 20L, -1.0, null}});
      write(
          root.resolve("in/customers"), CUSTOMER, new Object[][] {{10L, "Ada", "ada@example.com"}});
      return root;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void write(Path folder, org.apache.avro.Schema schema, Object[][] rows)
      throws IOException {
    LocalOutputFile file =
        new LocalOutputFile(Files.createDirectories(folder).resolve("part.parquet"));
    try (ParquetWriter<GenericRecord> writer =
        AvroParquetWriter.<GenericRecord>builder(file).withSchema(schema).build()) {
      for (Object[] row : rows) {
        GenericRecord record = new GenericData.Record(schema);
        IntStream.range(0, row.length).forEach(i -> record.put(i, row[i]));
        writer.write(record);
      }
    }
  }
}
