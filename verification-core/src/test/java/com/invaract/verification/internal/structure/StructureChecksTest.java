package com.invaract.verification.internal.structure;

import static com.invaract.verification.testing.PlanBuilder.files;
import static com.invaract.verification.testing.PlanBuilder.opaque;
import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.PartitionOverwriteMode;
import com.invaract.contract.SaveMode;
import com.invaract.verification.CatalogIdentity;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.spi.dataset.DatasetRef;
import com.invaract.verification.spi.facts.Operation;
import com.invaract.verification.testing.PlanBuilder;
import com.invaract.verification.testing.WriteBuilder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructureChecksTest {
  private static final String ANY_OUTPUT = "outputs: [{name: result, location: /out}]\n";
  private static final PlanBuilder ORDERS = read("/orders", "id long, country string");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  passes                     | id long                     | {name: ID, type: bigint, required: true, nullable: true}
  passes                     | id long                     | {name: id, type: long}, {name: note, type: string}
  MISSING_OUTPUT_FIELD       | id long                     | {name: id, type: long}, {name: note, type: string, required: true, nullable: true}
  UNDECLARED_OUTPUT_COLUMN   | id long, note string        | {name: id, type: long}
  OUTPUT_FIELD_TYPE_MISMATCH | id string                   | {name: id, type: long}
  passes                     | n decimal(9,2)              | {name: n, type: decimal}
  OUTPUT_FIELD_TYPE_MISMATCH | t timestamp_ntz             | {name: t, type: timestamp}
  passes                     | s array<struct<a:long>>     | {name: s, type: array, properties: [{name: a, type: long}]}
  OUTPUT_FIELD_TYPE_MISMATCH | s struct<a:string>          | {name: s, type: struct, properties: [{name: a, type: long}]}
  UNDECLARED_OUTPUT_COLUMN   | s struct<a:long,b:long>     | {name: s, type: struct, properties: [{name: a, type: long}]}
  """)
  void outputColumns(String outcome, String columns, String fields) {
    String contract =
        "outputs: [{name: result, location: /out, schema: {fields: [" + fields + "]}}]";
    assertThat(
            read("/in", columns).writeTo("/out").outcome(contract, Check.REJECT_UNDECLARED_FIELDS))
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  passes                           | /orders      | id long!
  passes                           | /orders/part | id long!
  INPUT_FIELD_NULLABILITY_MISMATCH | /orders      | id long
  INPUT_FIELD_TYPE_MISMATCH        | /orders      | id string!
  UNDECLARED_INPUT_COLUMN          | /orders      | id long!, note string
  MISSING_INPUT_FIELD              | /orders      | dt date
  UNDECLARED_INPUT MISSING_INPUT   | /orders_old  | id long!
  """)
  void inputs(String outcome, String path, String columns) {
    String contract =
        ANY_OUTPUT
            + "inputs: [{name: orders, location: /orders, schema: {fields: [{name: id, type: long, required: true}, {name: dt, type: date}]}}]";
    assertThat(
            read(path, columns)
                .writeTo("/out")
                .outcome(contract, Check.REJECT_UNDECLARED_FIELDS, Check.REJECT_UNDECLARED_INPUTS))
        .isEqualTo(outcome);
  }

  @Test
  void anOptionalInputNeedNotBeReadAndIsCheckedWhenItIs() {
    String contract =
        """
        inputs:
          - {name: orders, location: /orders}
          - {name: late, location: /late, optional: true, schema: {fields: [{name: id, type: long}]}}
        outputs:
          - {name: result, location: /out, derivedFrom: [late]}
          - {name: all, location: /all}
        """;
    assertThat(ORDERS.writeTo("/all").outcome(contract)).isEqualTo("passes");
    assertThat(ORDERS.writeTo("/out").outcome(contract, Check.REJECT_UNDECLARED_INPUTS))
        .isEqualTo("UNDECLARED_INPUT");
    assertThat(read("/late", "id long").writeTo("/all").outcome(contract))
        .isEqualTo("MISSING_INPUT");
    assertThat(read("/late", "id date").writeTo("/out").outcome(contract))
        .isEqualTo("INPUT_FIELD_TYPE_MISMATCH");
  }

  @Test
  void anInputBehindAnOpaqueStepIsUnknownAndNotMissing() {
    String contract = ANY_OUTPUT + "inputs: [{name: orders, location: /orders}]";
    WriteBuilder write = opaque("an RDD", "id long").writeTo("/out");
    assertThat(write.verify(contract).unverifiableInputs()).hasSize(1);
    assertThat(write.outcome(contract)).isEqualTo("passes");
    assertThat(write.outcome(contract, Check.REJECT_OPAQUE_INPUTS)).isEqualTo("UNVERIFIABLE_WRITE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  passes                    | WRITE  | /out       | format: parquet, saveMode: append
  passes                    | WRITE  | /out/dt=1  | format: parquet
  OUTPUT_LOCATION_MISMATCH  | WRITE  | /out/more  | format: csv
  OUTPUT_FORMAT_MISMATCH    | WRITE  | /out       | format: csv
  OUTPUT_FORMAT_MISMATCH    | WRITE  | /out       | format: table
  OUTPUT_SAVE_MODE_MISMATCH | WRITE  | /out       | saveMode: overwrite
  passes                    | REMOVE | /out       | saveMode: overwrite
  OUTPUT_SAVE_MODE_MISMATCH | REMOVE | /out       | saveMode: append
  UNVERIFIABLE_WRITE        | REMOVE | /elsewhere | saveMode: overwrite
  """)
  void target(String outcome, Operation operation, String path, String keys) {
    assertThat(
            ORDERS
                .writeTo(path)
                .as(operation)
                .mode(SaveMode.APPEND)
                .outcome("outputs: [{name: result, location: /out, " + keys + "}]"))
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  passes                       | id      | id
  passes                       | key     | id
  OUTPUT_COLUMN_ORDER_MISMATCH | country | id
  """)
  void insertByPosition(String outcome, String from, String into) {
    String contract =
        "outputs: [{name: result, location: /out, schema: {fields: [{name: id, type: long}]}}]";
    assertThat(ORDERS.writeTo("/out").placing(from, into).outcome(contract)).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  passes                       | country id | DYNAMIC
  OUTPUT_PARTITIONING_MISMATCH | id country | DYNAMIC
  OUTPUT_PARTITIONING_MISMATCH | country    | DYNAMIC
  OUTPUT_PARTITIONING_MISMATCH | country id | STATIC
  """)
  void partitioning(String outcome, String columns, PartitionOverwriteMode scope) {
    String contract =
        """
        outputs:
          - name: result
            location: /out
            partitionOverwriteMode: dynamic
            schema:
              fields:
                - {name: id, type: long, partitioned: true, partitionKeyPosition: 2}
                - {name: country, type: string, partitioned: true, partitionKeyPosition: 1}
        """;
    assertThat(
            ORDERS
                .writeTo("/out")
                .partitionedBy(columns.split(" "))
                .overwriting(scope)
                .outcome(contract))
        .isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  passes                  | technology: HIVE, namespace: [sales], table: totals
  passes                  | location: 'thrift://metastore:9083'
  OUTPUT_CATALOG_MISMATCH | location: 'thrift://other:9083'
  OUTPUT_CATALOG_MISMATCH | technology: iceberg
  OUTPUT_CATALOG_MISMATCH | namespace: [test]
  """)
  void catalog(String outcome, String keys) {
    String contract =
        "outputs: [{name: result, location: /out, catalog: {required: true, " + keys + "}}]";
    CatalogIdentity entry =
        new CatalogIdentity("hive", "main", "thrift://metastore:9083", List.of("sales"), "totals");
    DatasetRef table = new DatasetRef(files("/out", "parquet").addresses(), "parquet", entry);
    assertThat(ORDERS.writeTo("/out").to(table).outcome(contract)).isEqualTo(outcome);
    assertThat(ORDERS.writeTo("/out").outcome(contract))
        .isEqualTo("MISSING_OUTPUT_CATALOG_REGISTRATION");
  }

  @Test
  void anInputMayHaveToBeReadThroughACatalog() {
    String contract =
        ANY_OUTPUT + "inputs: [{name: orders, location: /orders, catalog: {required: true}}]";
    assertThat(ORDERS.writeTo("/out").outcome(contract))
        .isEqualTo("MISSING_INPUT_CATALOG_REGISTRATION");
  }
}
