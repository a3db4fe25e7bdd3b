package com.invaract.beam.internal.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.invaract.beam.internal.schema.RowColumns;
import com.invaract.contract.DataType;
import com.invaract.contract.DataType.Member;
import com.invaract.verification.spi.dataset.DatasetRef;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.EnumerationType;
import org.apache.beam.sdk.schemas.logicaltypes.FixedPrecisionNumeric;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.schemas.logicaltypes.VariableString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'int'|integer|false",
        "['null', 'bytes']|binary|true",
        "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 20, 'scale': 2}|decimal(20,2)|false",
        "[{'type': 'long', 'logicalType': 'local-timestamp-micros'}, 'null']|timestamp_ntz|true",
        "{'type': 'map', 'values': {'type': 'array', 'items': {'type': 'int', 'logicalType': 'date'}}}|map<string,array<date>>|false",
        "{'type': 'enum', 'name': 'E', 'symbols': ['A']}|string|false",
        "['string', 'long']|struct<member0:string,member1:long>|false",
        "['null', 'shop.Order']|struct|true"
      })
  void avro(String avro, String type, boolean nullable) {
    String record =
        "{'type': 'record', 'name': 'Order', 'namespace': 'shop', 'fields': [{'name': 'a', 'type': %s}]}";

    assertThat(AvroColumns.of(record.formatted(avro).replace('\'', '"')))
        .extracting(column -> column.type().toString(), Member::nullable)
        .containsExactly(tuple(type, nullable));
  }

  @Test
  void beam() {
    Schema schema =
        Schema.builder()
            .addInt16Field("a")
            .addDecimalField("b")
            .addLogicalTypeField("c", FixedPrecisionNumeric.of(10, 2))
            .addLogicalTypeField("d", SqlTypes.DATE)
            .addLogicalTypeField("e", SqlTypes.DATETIME)
            .addLogicalTypeField("f", SqlTypes.TIMESTAMP)
            .addLogicalTypeField("g", EnumerationType.create("A"))
            .addLogicalTypeField("h", VariableString.of(3))
            .addIterableField("i", FieldType.row(Schema.builder().addDateTimeField("at").build()))
            .build();

    assertThat(new DataType.StructOf(RowColumns.of(schema)))
        .hasToString(
            "struct<a:short,b:decimal,c:decimal(10,2),d:date,e:timestamp_ntz,f:timestamp,g:string,h:string,i:array<struct<at:timestamp>>>");
  }

  @ParameterizedTest
  @CsvSource({
    "gs://bucket/a/b/*.avro,gs://bucket/a/b",
    "s3a://key:hunter2@bucket/a/x-?/y,s3://bucket/a",
    "/a/b/file.csv,file:/a/b/file.csv",
    "'/a/{b,c}/d',file:/a"
  })
  void aReadIsOfItsPatternLessTheGlobs(String pattern, String location) {
    assertThat(FileDatasets.read(pattern, null, null).datasets())
        .extracting(DatasetRef::location)
        .containsExactly(location);
  }
}
