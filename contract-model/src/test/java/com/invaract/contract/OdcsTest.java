package com.invaract.contract;

import static com.invaract.contract.Samples.HEAD;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.files;
import static com.invaract.contract.Samples.lines;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OdcsTest {
  private static final String TOP =
      "apiVersion: v3.1.0\nkind: DataContract\nid: urn:shop\nversion: 2.1.0\n";
  private static final String LOCAL =
      "{server: prod, type: local, format: parquet, path: '/lake/{model}'}";
  private static final String TWO_SERVERS = LOCAL + ", {server: test, type: hive, database: qa}";

  /** Servers stand on line 5, the object on line 7 and the property on line 10. */
  private static String odcs(String servers, String property) {
    return TOP
        + "servers: ["
        + servers
        + "]\nschema:\n- name: Orders\n  physicalName: orders\n  properties:\n  - {name: a, "
        + property
        + "}\n";
  }

  private static Contract read(String servers, String property) {
    Contract contract = ContractParser.parse(odcs(servers, property), "o.yaml");
    assertThat(ContractValidator.validate(contract)).noneMatch(Problem::isError);
    return contract;
  }

  private static Field field(String property) {
    return read(LOCAL, property).outputs().get(0).fields().get(0);
  }

  private static Contract pointing(String dataset, String odcs) {
    String job = HEAD + "outputs:\n- {" + dataset + "}\n";
    return ContractParser.using(files(Map.of("s3://b/job.yaml", job, "s3://b/o.yaml", odcs)))
        .read("s3://b/job.yaml");
  }

  @Test
  void eachObjectIsAnOutput() {
    Contract contract =
        ContractParser.parse(odcs(LOCAL, "unknownKey: 1") + "- {name: lines}\n", "o.yaml");
    assertThat(contract.reference()).isEqualTo("urn:shop@2.1.0");
    assertThat(contract.outputs())
        .extracting(Dataset::location)
        .containsExactly("/lake/orders", "/lake/lines");
    assertThat(contract.outputs().get(0).format()).isEqualTo("parquet");
    assertThat(contract.outputs().get(0).position().of("format")).hasToString("o.yaml:5");
    assertThat(lines(contract.notices()))
        .containsExactly("o.yaml:11: 'lines' has no properties, so no column is checked");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      type: local, path: '${lake}/{model}/dt=*/*.parquet'          | ${lake}/orders
      type: S3, location: 's3://b/{object}/**/'                    | s3://b/orders
      type: azure, location: 'abfss://c@a.net/data?sig=secret'     | abfss://c@a.net/data
      type: databricks, catalog: main, schema: sales               | main.sales.orders
      type: glue, database: a.b, location: 's3://b/x'              | `a.b`.orders
      type: postgres, host: db, database: shop, schema: public     | jdbc:postgresql://db:5432/shop/public.orders
      type: mysql, host: db, port: 3307, database: shop            | jdbc:mysql://db:3307/shop/orders
      type: sqlserver, host: db, database: shop, schema: dbo       | jdbc:sqlserver://db:1433;databaseName=shop/dbo.orders
      type: oracle, host: db, port: 1522, serviceName: s           | jdbc:oracle:thin:@//db:1522/s/orders
      type: kafka, host: 'k:9093'                                  | kafka://k:9093/orders
      """)
  void aServerGivesALocation(String server, String location) {
    Contract contract = read("{server: s, " + server + "}", "");
    assertThat(contract.outputs().get(0).location()).isEqualTo(location);
    assertThat(ContractValidator.unlocated(contract)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      ""                                                    | o.yaml names no server
      {server: s, type: bigquery}                           | the server 's' has the type 'bigquery'
      {server: s, type: postgres, database: d}              | the server 's' has no 'host'
      {server: s, type: local, path: '*.csv'}               | names no file or directory
      {server: s, type: local, path: '/a/*/b'}              | a wildcard in the middle
      {server: one, type: api}, {server: two, type: api}    | 'one', 'two'. Choose one with spark.invaract.odcsServer
      """)
  void withoutAUsableServerItIsValidButCannotBeEnforced(String servers, String reason) {
    Contract contract = read(servers, "");
    assertThat(contract.outputs().get(0).location()).isEmpty();
    assertThat(contract.notices())
        .extracting(Problem::severity)
        .containsExactly(Problem.Severity.WARNING);
    assertThat(ContractValidator.unlocated(contract))
        .singleElement()
        .matches(Problem::isError)
        .asString()
        .startsWith("o.yaml:7: ")
        .contains(reason, "'location'");
  }

  @Test
  void aServerIsChosenByName() {
    String job = HEAD + "outputs: [{odcs: {file: o.yaml}}]";
    ContractParser parser =
        ContractParser.using(files(Map.of("o.yaml", odcs(TWO_SERVERS, ""), "job.yaml", job)));
    for (String file : List.of("o.yaml", "job.yaml")) {
      assertThat(parser.withOdcsServer("test").read(file).outputs().get(0).location())
          .isEqualTo("qa.orders");
      assertThat(faults(() -> parser.withOdcsServer("dev").read(file)))
          .singleElement()
          .asString()
          .endsWith("o.yaml has no server 'dev'; its servers are 'prod', 'test'");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      logicalType: number, physicalType: BIGINT                    | long
      logicalType: number, physicalType: 'NUMERIC(18, 4)'          | decimal(18,4)
      logicalType: string, physicalType: VARCHAR2(2)               | string
      logicalType: number, physicalType: 'float(3,2)'              | any_number
      logicalType: integer, physicalType: 'int<'                   | any_integer
      logicalType: date                                            | any_datetime
      logicalType: timestamp, physicalType: timestamptz            | any_timestamp
      logicalType: object                                          | any_object
      logicalType: object, properties: [{name: b}]                 | struct
      logicalType: array, items: {items: {logicalType: integer}}   | array<array<any_integer>>
      logicalType: time                                            | any
      logicalType: string, physicalType: JSON                      | string
      logicalType: integer, physicalType: INT, logicalTypeOptions: {format: i64} | long
      logicalType: integer, physicalType: INT, logicalTypeOptions: {format: u32} | any_integer
      logicalType: number, logicalTypeOptions: {format: F32}       | float
      logicalType: map, map: {key: {logicalType: string}, value: {logicalType: integer}} | map<string,any_integer>
      """)
  void aPropertyGivesAType(String property, String type) {
    assertThat(field(property).type()).hasToString(type);
  }

  @ParameterizedTest
  @CsvSource({
    "databricks, INTEGER, integer",
    "postgres, INTEGER, integer",
    "bigquery, INTEGER, any_number",
    "snowflake, BIGINT, any_number",
    "postgres, FLOAT, any_number",
    "mysql, REAL, any_number",
    "oracle, DECIMAL(9), 'decimal(9,0)'"
  })
  void aPhysicalTypeCountsOnlyWhereItMeansTheSameAsInSpark(
      String server, String physical, String type) {
    Contract contract =
        read("{server: s, type: " + server + "}", "logicalType: number, physicalType: " + physical);
    assertThat(contract.outputs().get(0).fields().get(0).type()).hasToString(type);
  }

  @ParameterizedTest
  @CsvSource({
    "az://acct.blob.core.windows.net/box/path/*.parquet, wasbs://box@acct.blob.core.windows.net/path",
    "abfss://acct.dfs.core.windows.net/box/{model}/*.parquet, abfss://box@acct.dfs.core.windows.net/orders",
    "https://acct.blob.core.windows.net/box/?sig=x, wasbs://box@acct.blob.core.windows.net",
    "abfs://box@acct.dfs.core.windows.net/path, abfs://box@acct.dfs.core.windows.net/path"
  })
  void anAzureLocationIsNamedAsHadoopNamesIt(String typed, String location) {
    assertThat(
            read("{server: s, type: azure, location: '" + typed + "'}", "")
                .outputs()
                .get(0)
                .location())
        .isEqualTo(location);
  }

  @Test
  void aMapCarriesItsTagsAndAMeasureNeedNotExist() {
    assertThat(
            field(
                    "map: {key: {tags: [a]}, value: {items: {properties: [{name: b, classification: pii}]}}}")
                .sensitivityTags())
        .containsExactly("a", "pii");
    assertThat(field("semanticType: measure").required()).isFalse();
  }

  @Test
  void aPropertyGivesAField() {
    assertThat(
            field(
                "physicalName: b, required: true, classification: secret, tags: [pii], partitioned: true, partitionKeyPosition: 2"))
        .extracting(
            "name",
            "required",
            "nullable",
            "sensitivityTags",
            "partitioned",
            "partitionKeyPosition")
        .containsExactly("b", true, false, List.of("secret", "pii"), true, 2);
    assertThat(field("partitioned: false, partitionKeyPosition: -1"))
        .extracting("required", "nullable", "partitionKeyPosition")
        .containsExactly(true, true, null);
    assertThat(field("quality: [{metric: nullValues, mustBe: 0}]").nullable()).isFalse();
    Field array =
        field("logicalType: array, items: {tags: [pii], properties: [{name: b, required: true}]}");
    assertThat(array.sensitivityTags()).containsExactly("pii");
    assertThat(array.properties().get(0))
        .extracting("name", "nullable")
        .containsExactly("b", false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      logicalTypeOptions: {minimum: 0, exclusiveMaximum: 9}                        | [range(gte=0, lt=9)]
      logicalTypeOptions: {minimum: 0, exclusiveMinimum: true}                     | [range(gt=0)]
      logicalTypeOptions: {maximum: 1, exclusiveMaximum: false}                    | [range(lte=1)]
      logicalTypeOptions: {minLength: 1, maxLength: 2, pattern: ^a}                | [length(min=1, max=2), pattern(^a)]
      logicalType: array, logicalTypeOptions: {maxItems: 3, uniqueItems: false}    | [length(max=3)]
      quality: [{metric: invalidValues, mustBeLessThan: 1, arguments: {validValues: [NO, null, 'null']}}] | [oneOf(NO, null)]
      quality: [{metric: invalidValues, mustBeLessOrEqualTo: 0, arguments: {pattern: ^a}}] | [pattern(^a)]
      quality: [{rule: validValues, validValues: [a]}]                             | [oneOf(a)]
      enum: [{value: NO, label: Norway}, {value: 007}, {value: null}, SE]          | [oneOf(NO, 007, SE)]
      logicalTypeOptions: {pattern: ^a$}                               | [pattern(^a$)]
      """)
  void optionsAndQualityGiveConstraints(String property, String constraints) {
    assertThat(field(property).constraints()).hasToString(constraints);
    assertThat(read(LOCAL, property).notices()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "properties: [{name: b, unique: true}]",
        "logicalType: map, primaryKey: true",
        "relationships: [{to: b.id}]",
        "logicalType: time",
        "logicalType: string, physicalType: VARCHAR(2)",
        "logicalType: integer, physicalType: INT64",
        "logicalType: integer, logicalTypeOptions: {format: u8}",
        "logicalType: timestamp, logicalTypeOptions: {timezone: false}",
        "enum: [{value: '${REGION}'}]",
        "items: {enum: [{value: a}]}",
        "map: {key: {}, value: {logicalTypeOptions: {minimum: 1}}}",
        "map: true, semanticType: {id: x}",
        "logicalType: object, map: {key: string, value: integer}",
        "logicalType: integer, logicalTypeOptions: {format: [i32]}",
        "logicalTypeOptions: {multipleOf: 5}",
        "logicalTypeOptions: {pattern: '('}",
        "logicalType: date, logicalTypeOptions: {minimum: 31.01.2026}",
        "logicalType: array, items: {logicalTypeOptions: {minimum: 1}}",
        "physicalType: string, properties: [{name: b}]",
        "quality: [{metric: nullValues, mustBeGreaterThan: 1, unit: percent}]",
        "quality: [{metric: invalidValues, mustBe: 5, arguments: {validValues: [a]}}]",
        "quality: [{type: sql, query: SELECT 1, mustBe: 0}]"
      })
  void whatCannotBeCheckedIsListed(String property) {
    assertThat(read(LOCAL, property).notices())
        .singleElement()
        .matches(notice -> notice.severity() == Problem.Severity.NOT_CHECKED)
        .asString()
        .startsWith("o.yaml:10: ")
        .endsWith("not checked");
    assertThat(field(property))
        .extracting("nullable", "constraints")
        .containsExactly(true, List.of());
  }

  @Test
  void serviceLevelsAndRulesOnAnObjectAreListed() {
    String text =
        odcs(LOCAL, "")
            + "  quality: [{metric: rowCount, mustNotBe: 3}]\nslaProperties: [{property: latency}]";
    assertThat(lines(ContractParser.parse(text, "o.yaml").notices()))
        .containsExactly(
            "o.yaml:11: the quality rule 'rowCount' of 'Orders' is not checked",
            "o.yaml:12: the service level 'latency' is not checked");
  }

  @Test
  void theInsideOfAKafkaMessageIsNoColumn() {
    Contract contract = read("{server: s, type: kafka, host: k, format: avro}", "required: true");
    assertThat(contract.outputs().get(0).format()).isNull();
    assertThat(contract.outputs().get(0).fields().get(0).required()).isFalse();
    assertThat(contract.notices())
        .extracting(Problem::severity)
        .containsExactly(Problem.Severity.NOT_CHECKED);
  }

  @Test
  void refusesAnotherVersionNoObjectsAndImpossibleBounds() {
    assertThat(faults(TOP.replace("v3.1.0", "v2.2.2")))
        .containsExactly("c.yaml:1: ODCS 'v2.2.2' can't be read; only v3 can");
    assertThat(faults(TOP)).containsExactly("c.yaml:1: the ODCS file has no object under 'schema'");
    assertThat(faults(odcs(LOCAL, "logicalTypeOptions: {minimum: 2, maximum: 1}")).get(0))
        .contains("nothing satisfies");
  }

  @Test
  void keysBesideAPointerOverrideWhatItGives() {
    String odcs = odcs(TWO_SERVERS, "unique: true");
    Contract taken =
        pointing(
            "name: o, odcs: {file: ./o.yaml, object: orders, server: prod}, saveMode: append",
            odcs);
    assertThat(taken.outputs().get(0))
        .extracting("name", "location", "format", "saveMode")
        .containsExactly("o", "/lake/orders", "parquet", SaveMode.APPEND);
    assertThat(taken.outputs().get(0).fields().get(0).position()).hasToString("s3://b/o.yaml:10");
    assertThat(taken.outputs().get(0).checks()).hasToString("[unique(a)]");

    Contract own =
        pointing(
            "odcs: {file: 's3://b/o.yaml'}, location: /x, format: orc, schema: {fields: [{name: z}]}",
            odcs);
    assertThat(own.outputs().get(0))
        .extracting("name", "location", "format")
        .containsExactly("Orders", "/x", "orc");
    assertThat(own.outputs().get(0).fields()).extracting(Field::name).containsExactly("z");
    assertThat(own.notices()).isEmpty();
  }

  @Test
  void aPointerThatChoosesNoServerListsThem() {
    assertThat(
            lines(
                ContractValidator.unlocated(
                    pointing("odcs: {file: o.yaml}", odcs(TWO_SERVERS, "")))))
        .singleElement()
        .asString()
        .startsWith("s3://b/job.yaml:4: ")
        .contains("'prod', 'test'", "'server'", "'location'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {file: o.yaml}                                 | several objects; set 'object' to one of 'Orders', 'lines'
      {file: o.yaml, object: order}                  | no object 'order'
      {file: o.yaml, object: Orders, server: dev}    | no server 'dev'
      {file: o.yaml, object: Orders, sever: prod}    | did you mean 'server'?
      {file: gone.yaml}                              | s3://b/gone.yaml: the file can't be read
      {file: job.yaml}                               | is no ODCS file
      {object: Orders}                               | 'odcs' has no 'file'
      o.yaml                                         | 'odcs' must be a mapping
      """)
  void aBadPointerIsAFaultOfItsLine(String pointer, String fault) {
    assertThat(
            faults(
                () -> pointing("name: o, odcs: " + pointer, odcs(LOCAL, "") + "- {name: lines}")))
        .singleElement()
        .asString()
        .startsWith("s3://b/job.yaml:4: ")
        .contains(fault);
  }

  @Test
  void aPointerIsFollowedOnDisk(@TempDir Path dir) throws IOException {
    Path odcs = Files.writeString(dir.resolve("o.yaml"), odcs(LOCAL, ""));
    Files.createDirectory(dir.resolve("jobs"));
    for (String file : List.of("../o.yaml", odcs.toString(), odcs.toUri().toString())) {
      Path job =
          Files.writeString(
              dir.resolve("jobs/job.yaml"), HEAD + "outputs: [{odcs: {file: '" + file + "'}}]");
      assertThat(ContractParser.parse(job).outputs().get(0).location()).isEqualTo("/lake/orders");
    }
  }
}
