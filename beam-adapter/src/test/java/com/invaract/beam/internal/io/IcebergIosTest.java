package com.invaract.beam.internal.io;

import static com.invaract.beam.testing.BeamJob.input;
import static com.invaract.beam.testing.BeamJob.output;
import static com.invaract.verification.ViolationType.INPUT_FIELD_TYPE_MISMATCH;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_CATALOG_MISMATCH;
import static com.invaract.verification.ViolationType.OUTPUT_PARTITIONING_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.beam.testing.BeamJob;
import com.invaract.beam.testing.Orders;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.Violation;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.iceberg.IcebergCatalogConfig;
import org.apache.beam.sdk.io.iceberg.IcebergIO;
import org.apache.beam.sdk.managed.Managed;
import org.apache.beam.sdk.schemas.transforms.Select;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class IcebergIosTest {
  private static final TableIdentifier NAME = TableIdentifier.of("sales", "orders");

  @RegisterExtension final BeamJob job = new BeamJob();

  private Map<String, String> properties() {
    return Map.of("type", "hadoop", "warehouse", job.fill("$D/data/lake"));
  }

  private IcebergCatalogConfig catalog() {
    return IcebergCatalogConfig.builder()
        .setCatalogName("lake")
        .setCatalogProperties(properties())
        .build();
  }

  private Map<String, Object> config(String table) {
    return Map.of("table", table, "catalog_name", "lake", "catalog_properties", properties());
  }

  private Consumer<Pipeline> managedWrite(String table) {
    return pipeline ->
        Orders.rows(pipeline).apply(Managed.write(Managed.ICEBERG).withConfig(config(table)));
  }

  @Test
  void aManagedWriteCreatesItsTableOnlyIfItPasses() throws IOException {
    job.under(output("sales.orders", "tier string", "catalog: {required: true, technology: hive}"));
    job.rejects(managedWrite("sales.orders"), MISSING_OUTPUT_FIELD, OUTPUT_CATALOG_MISMATCH);
    assertThat(job.files()).isEmpty();

    job.under(
        output(
            "lake.sales.orders",
            Orders.COLUMNS,
            "format: iceberg",
            "saveMode: append",
            "catalog: {required: true, technology: iceberg, location: '$D/data/lake'}"));
    job.passes(managedWrite("sales.orders"));

    Consumer<Pipeline> readBack =
        p ->
            p.apply(Managed.read(Managed.ICEBERG).withConfig(config("sales.orders")))
                .getSinglePCollection()
                .apply(Select.fieldNames("id"))
                .apply(Orders.toCsv(job.out()));
    job.under(input("sales.orders", "amount string"), output("$OUT", ""))
        .rejects(readBack, INPUT_FIELD_TYPE_MISMATCH);
    job.under(input("$D/data/lake/sales/orders", Orders.COLUMNS), output("$OUT", "id long!"))
        .passes(readBack);
    assertThat(job.written()).containsExactlyInAnyOrder("id", "1", "2", "3");
  }

  @Test
  void aTableThatExistsDecidesTheColumnsAndThePartitioning() {
    org.apache.iceberg.Schema schema =
        new org.apache.iceberg.Schema(
            Types.NestedField.optional(1, "id", Types.LongType.get()),
            Types.NestedField.optional(2, "country", Types.StringType.get()),
            Types.NestedField.optional(3, "tax", Types.DecimalType.of(5, 2)));
    catalog()
        .catalog()
        .createTable(NAME, schema, PartitionSpec.builderFor(schema).identity("country").build());
    Consumer<Pipeline> code = p -> Orders.rows(p).apply(IcebergIO.writeRows(catalog()).to(NAME));

    job.with("checkOnly")
        .under(output("sales.orders", "id long!, country string partitioned: true"))
        .passes(code);
    ContractViolationException rejection =
        job.under(
                output(
                    "sales.orders", "id long partitioned: true, amount double, tax decimal(5,2)"))
            .rejects(code, MISSING_OUTPUT_FIELD, OUTPUT_PARTITIONING_MISMATCH);
    assertThat(rejection.result().violations())
        .extracting(Violation::column)
        .contains("amount", "tax");
  }

  @Test
  void aTableNameThatRowsFillInIsRefused() {
    job.under(output("sales.orders_*", "", "optional: true"));

    assertThat(job.rejects(managedWrite("sales.orders_{country}"), UNVERIFIABLE_WRITE))
        .hasMessageContaining("computes its destination");
  }
}
