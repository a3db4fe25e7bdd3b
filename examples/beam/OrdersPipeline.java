import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.avro.LogicalTypes;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.io.FileIO;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.csv.CsvIO;
import org.apache.beam.sdk.io.parquet.ParquetIO;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.transforms.Filter;
import org.apache.beam.sdk.schemas.transforms.Group;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.csv.CSVFormat;

/** Sums shipped orders by country. Takes the lake's root, then Beam's options. */
public final class OrdersPipeline {
  private static final Schema ORDER =
      Schema.builder()
          .addInt64Field("order_id")
          .addInt64Field("customer_id")
          .addNullableStringField("country")
          .addDecimalField("amount")
          .addStringField("status")
          .build();

  private static final org.apache.avro.Schema TOTAL =
      SchemaBuilder.record("Total")
          .fields()
          .requiredString("country")
          .requiredLong("orders")
          .name("revenue")
          .type(LogicalTypes.decimal(20, 2).addToSchema(SchemaBuilder.builder().bytesType()))
          .noDefault()
          .endRecord();

  private OrdersPipeline() {}

  public static void main(String[] args) {
    PCollection<Row> orders =
        shippedOrders(args)
            .apply("HasCountry", Filter.<Row>create().whereFieldName("country", c -> c != null));
    writeTotals(orders, TOTAL, OrdersPipeline::total, args[0]);
  }

  private static GenericRecord total(Row group) {
    System.out.println(country(group) + ": " + count(group) + " orders, " + revenue(group));
    return new GenericRecordBuilder(TOTAL)
        .set("country", country(group))
        .set("orders", count(group))
        .set("revenue", ByteBuffer.wrap(revenue(group).setScale(2).unscaledValue().toByteArray()))
        .build();
  }

  static PCollection<Row> shippedOrders(String[] args) {
    String[] options = Arrays.copyOfRange(args, 1, args.length);
    CSVFormat csv =
        CSVFormat.DEFAULT
            .withHeader(ORDER.getFieldNames().toArray(String[]::new))
            .withAllowDuplicateHeaderNames(false)
            .withNullString("");
    return Pipeline.create(PipelineOptionsFactory.fromArgs(options).create())
        .apply("ReadOrders", TextIO.read().from(args[0] + "/raw/orders/*.csv"))
        .apply("ParseOrders", CsvIO.parseRows(ORDER, csv))
        .getOutput()
        .apply("Shipped", Filter.<Row>create().whereFieldName("status", "shipped"::equals));
  }

  /** One shard, so that each run replaces the file of the run before. */
  static void writeTotals(
      PCollection<Row> orders,
      org.apache.avro.Schema schema,
      SerializableFunction<Row, GenericRecord> total,
      String lake) {
    orders
        .apply("ByCountry", Group.byFieldNames("country"))
        .apply("Total", MapElements.into(TypeDescriptor.of(GenericRecord.class)).via(total))
        .setCoder(AvroCoder.of(schema))
        .apply(
            "WriteTotals",
            FileIO.<GenericRecord>write()
                .via(ParquetIO.sink(schema))
                .to(lake + "/sales/totals")
                .withSuffix(".parquet")
                .withNumShards(1));
    orders.getPipeline().run().waitUntilFinish();
  }

  static String country(Row group) {
    return group.getRow("key").getString("country");
  }

  static long count(Row group) {
    long count = 0;
    for (Row unused : group.<Row>getIterable("value")) {
      count++;
    }
    return count;
  }

  static BigDecimal revenue(Row group) {
    BigDecimal sum = BigDecimal.ZERO;
    for (Row order : group.<Row>getIterable("value")) {
      sum = sum.add(order.getDecimal("amount"));
    }
    return sum;
  }
}
