package com.invaract.beam.internal.io;

import static com.invaract.beam.testing.BeamJob.input;
import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.INPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_CATALOG_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_OVERWRITE_SCOPE_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_SAVE_MODE_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.services.bigquery.model.TableRow;
import com.google.api.services.bigquery.model.TimePartitioning;
import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.extensions.avro.coders.AvroCoder;
import org.apache.beam.sdk.io.TextIO;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.CreateDisposition;
import org.apache.beam.sdk.io.gcp.bigquery.BigQueryIO.Write.WriteDisposition;
import org.apache.beam.sdk.io.gcp.bigquery.TableDestination;
import org.apache.beam.sdk.io.gcp.pubsub.PubsubIO;
import org.apache.beam.sdk.managed.Managed;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.ToString;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** These pipelines are only built and checked, so no service is called. */
class GoogleIosTest {
  private static final String TABLE = "bigquery://acme-data/sales/orders";
  private static final String TOPIC = "projects/acme-data/topics/orders";
  private static final String SUBSCRIPTION = "projects/acme-data/subscriptions/orders";

  @RegisterExtension final BeamJob job = new BeamJob();

  public static final class Shipment {
    public long id;
  }

  @BeforeEach
  void onlyCheck() {
    job.with("checkOnly");
  }

  private static Consumer<Pipeline> writing(UnaryOperator<BigQueryIO.Write<Row>> how) {
    return pipeline ->
        Orders.rows(pipeline).apply(how.apply(BigQueryIO.<Row>write().withoutValidation()));
  }

  @ParameterizedTest
  @CsvSource({
    "WRITE_TRUNCATE,overwrite,append",
    "WRITE_APPEND,append,error",
    "WRITE_EMPTY,error,overwrite"
  })
  void theDispositionIsTheSaveMode(WriteDisposition disposition, String mode, String other) {
    Consumer<Pipeline> code =
        writing(
            write -> write.to("sales.orders").useBeamSchema().withWriteDisposition(disposition));

    job.under(
            output(
                TABLE,
                Orders.COLUMNS,
                "saveMode: " + mode,
                "catalog: {required: true, technology: bigquery, namespace: [acme-data, sales]}"))
        .passes(code);
    job.under(
            output(
                "sales.orders",
                "",
                "saveMode: " + other,
                "catalog: {required: true, namespace: [acme-data, hr]}"))
        .rejects(code, OUTPUT_SAVE_MODE_MISMATCH, OUTPUT_CATALOG_MISMATCH);
  }

  @Test
  void theSchemaThatAWriteStatesWinsOverThatOfItsRows() {
    UnaryOperator<BigQueryIO.Write<Row>> formatted =
        write -> write.to("acme-data:sales.orders").withFormatFunction(row -> new TableRow());
    String schema =
        "{\"fields\":[{\"name\":\"id\",\"type\":\"NUMERIC\",\"mode\":\"REQUIRED\"},{\"name\":\"tags\",\"type\":\"STRING\",\"mode\":\"REPEATED\"}]}";
    Consumer<Pipeline> stated = writing(write -> formatted.apply(write).withJsonSchema(schema));

    job.under(output(TABLE, "id decimal(38,9)!, tags array<string>")).passes(stated);
    job.rejects(
        writing(
            write -> formatted.apply(write).withCreateDisposition(CreateDisposition.CREATE_NEVER)),
        UNVERIFIABLE_WRITE);
    job.under(output(TABLE, "id long")).rejects(stated, OUTPUT_FIELD_TYPE_MISMATCH);
  }

  @Test
  void aPartitionDecoratorBoundsAnOverwrite() {
    Function<String, Consumer<Pipeline>> truncating =
        table ->
            writing(
                write ->
                    write
                        .to(table)
                        .useBeamSchema()
                        .withWriteDisposition(WriteDisposition.WRITE_TRUNCATE)
                        .withTimePartitioning(new TimePartitioning().setField("country")));

    job.under(output(TABLE, "country string partitioned: true", "overwriteScope: [country]"))
        .passes(truncating.apply("sales.orders$20260101"));
    job.rejects(truncating.apply("sales.orders"), OUTPUT_OVERWRITE_SCOPE_MISMATCH);
    job.rejects(writing(write -> write.to("sales.orders").useBeamSchema()), UNVERIFIABLE_WRITE);
  }

  @Test
  void aTableThatEachRowPicksIsRefused() {
    job.under(output(TABLE, "", "optional: true"));

    assertThat(
            job.rejects(
                writing(
                    write ->
                        write
                            .to(row -> new TableDestination("sales.orders", null))
                            .useBeamSchema()),
                UNVERIFIABLE_WRITE))
        .hasMessageContaining("computes");
  }

  @Test
  void aManagedWriteHasItsTableAndTheFieldsThatItKeeps() {
    Function<String, Consumer<Pipeline>> managed =
        table ->
            p ->
                Orders.rows(p)
                    .apply(
                        Managed.write(Managed.BIGQUERY)
                            .withConfig(Map.of("table", table, "drop", List.of("amount"))));
    job.under(output(TABLE, "id long!, country string", "optional: true"))
        .passes(managed.apply("sales.orders"));
    job.rejects(managed.apply("sales.orders_{country}"), UNVERIFIABLE_WRITE);
    job.under(output(TABLE, "amount double"))
        .rejects(managed.apply("acme-data:sales.orders"), MISSING_OUTPUT_FIELD);
  }

  @Test
  void aTableIsAnInputAndAQueryIsOpaque() {
    Function<BigQueryIO.TypedRead<TableRow>, Consumer<Pipeline>> copying =
        read ->
            p ->
                p.apply(read.withoutValidation())
                    .apply(ToString.elements())
                    .apply(TextIO.write().to(job.out() + "/part"));
    job.under(input(TABLE, ""), output("$OUT", "")).with("rejectOpaqueInputs");

    job.passes(copying.apply(BigQueryIO.readTableRows().from("sales.orders")));
    job.rejects(
        copying.apply(BigQueryIO.readTableRows().from("other:sales.orders")), MISSING_INPUT);
    assertThat(
            job.rejects(
                copying.apply(BigQueryIO.readTableRows().fromQuery("SELECT 'secret'")),
                UNVERIFIABLE_WRITE))
        .hasMessageNotContaining("secret");
  }

  @Test
  void pubsubHasTheColumnsOfItsAvroRecords() {
    Consumer<Pipeline> code =
        p ->
            p.apply(PubsubIO.readAvroGenericRecords(Orders.AVRO).fromSubscription(SUBSCRIPTION))
                .apply(
                    MapElements.into(TypeDescriptor.of(Shipment.class))
                        .via(order -> new Shipment()))
                .setCoder(AvroCoder.of(Shipment.class))
                .apply(PubsubIO.writeAvros(Shipment.class).to(TOPIC));

    job.under(input(SUBSCRIPTION, Orders.COLUMNS), output(TOPIC, "id long!")).passes(code);
    ContractViolationException rejection =
        job.under(input(SUBSCRIPTION, "id string"), output(TOPIC, "id string"))
            .rejects(code, INPUT_FIELD_TYPE_MISMATCH, OUTPUT_FIELD_TYPE_MISMATCH);
    assertThat(rejection.result().violations())
        .extracting(Violation::location)
        .containsExactly(TOPIC, SUBSCRIPTION);
    job.under(output(TOPIC, "id long"))
        .rejects(p -> Orders.lines(p).apply(PubsubIO.writeStrings().to(TOPIC)), UNVERIFIABLE_WRITE);
  }

  @Test
  void theDeadLettersOfAReadAreAWrite() {
    Consumer<Pipeline> code =
        p ->
            p.apply(
                    PubsubIO.readStrings()
                        .fromSubscription(SUBSCRIPTION)
                        .withDeadLetterTopic(TOPIC + "-dead"))
                .apply(PubsubIO.writeStrings().to(TOPIC));

    job.under(output(TOPIC, "")).rejects(code, OUTPUT_LOCATION_MISMATCH);
    job.under(input(SUBSCRIPTION, ""), output(TOPIC, ""), output(TOPIC + "-dead", "")).passes(code);
  }
}
