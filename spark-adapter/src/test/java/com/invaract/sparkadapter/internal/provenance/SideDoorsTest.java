package com.invaract.sparkadapter.internal.provenance;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.verification.ViolationType.RULE_SENSITIVE_FLOW_VIOLATION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A tagged field is followed however it is read. */
class SideDoorsTest {
  private static final String RULE =
      "rules: [{type: forbid_sensitive_flow, tags: [pii], allowVia: [sha2]}]";
  private static final String COLUMNS =
      "customer_id long?, name string?, email string? {sensitivityTags: [pii]}";
  private static final String SCHEMA = "customer_id long, name string, email string";

  @RegisterExtension final Job job = new Job().interpreted().with("checkOnly");

  @TestFactory
  Stream<DynamicTest> rawRecords() {
    job.given("INSERT OVERWRITE DIRECTORY '$D/raw' USING json SELECT * FROM src.customers");
    job.under(input("customers", "$D/raw", COLUMNS), out("v any"), RULE);
    return Cases.of(
        """
        leaks  | (%1$s, _corrupt_record string) USING json OPTIONS (path '$D/raw') | _corrupt_record
        passes | (%1$s, _corrupt_record string) USING json OPTIONS (path '$D/raw') | concat(name, sha2(_corrupt_record, 256))
        leaks  | (%1$s, bad string) USING csv OPTIONS (path '$D/raw', header true, columnNameOfCorruptRecord 'bad') | bad
        passes | (%1$s, bad string) USING csv OPTIONS (path '$D/raw', header true) | bad
        leaks  | USING csv OPTIONS (path '$D/raw') | _c2
        passes | (%1$s) USING csv OPTIONS (path '$D/raw') | name
        leaks  | USING text OPTIONS (path '$D/raw') | value
        passes | USING text OPTIONS (path '$D/raw') | input_file_name()
        leaks  | USING binaryFile OPTIONS (path '$D/raw') | content
        passes | USING binaryFile OPTIONS (path '$D/raw') | concat(path, length)
        """
            .formatted(SCHEMA),
        row -> {
          job.passes("CREATE OR REPLACE TEMPORARY VIEW r " + row.get(1));
          expect(row.get(0), "SELECT " + row.get(2) + " v FROM r");
        });
  }

  @Test
  void theSessionMayNameTheCorruptRecord() {
    job.given("INSERT OVERWRITE DIRECTORY '$D/raw' USING json SELECT * FROM src.customers");
    job.set("spark.sql.columnNameOfCorruptRecord", "bad")
        .set("spark.sql.sources.useV1SourceList", "parquet");
    job.under(input("customers", "$D/raw", COLUMNS), out("bad string"), RULE);
    assertThat(
            job.rejects(
                spark ->
                    spark
                        .read()
                        .schema(SCHEMA + ", bad string")
                        .json(job.fill("$D/raw"))
                        .select("bad")
                        .write()
                        .parquet(job.out()),
                RULE_SENSITIVE_FLOW_VIOLATION))
        .hasMessageContaining("'customers.email', tagged pii, reaches output column 'bad'");
  }

  @TestFactory
  Stream<DynamicTest> pathsAndMetadata() {
    job.given(
        """
        CREATE TABLE p USING parquet PARTITIONED BY (email) AS SELECT * FROM src.customers;
        CREATE TABLE d USING delta PARTITIONED BY (email) TBLPROPERTIES (delta.enableChangeDataFeed = true) AS SELECT * FROM src.customers;
        CREATE TABLE ice.$DB.i USING iceberg PARTITIONED BY (truncate(3, email)) AS SELECT * FROM src.customers;
        CREATE TABLE ice.$DB.n USING iceberg PARTITIONED BY (name) AS SELECT * FROM src.customers""");
    job.under(
        input("p", "$D/data/db/p", COLUMNS),
        input("d", "$DB.d", COLUMNS),
        input("log", "$D/data/db/d/_delta_log", COLUMNS),
        input("i", "ice.$DB.i", COLUMNS),
        input("n", "ice.$DB.n", COLUMNS),
        out("v any", "derivedFrom: []"),
        RULE);
    return Cases.of(
        """
        leaks  | SELECT input_file_name() v FROM p
        leaks  | SELECT upper(f) v FROM (SELECT input_file_name() f FROM (SELECT name FROM p))
        passes | SELECT sha2(input_file_name(), 256) v FROM p
        leaks  | SELECT _metadata.file_path v FROM p
        leaks  | SELECT _metadata v FROM parquet.`$D/data/db/p`
        passes | SELECT concat(_metadata.file_name, _metadata.file_size) v FROM p
        leaks  | SELECT path v FROM binaryFile.`$D/data/db/p/email=*`
        leaks  | SELECT input_file_name() v FROM d
        leaks  | SELECT email v FROM table_changes('d', 0)
        passes | SELECT concat(name, _change_type) v FROM table_changes('d', 0)
        leaks  | SELECT add.stats v FROM json.`$D/data/db/d/_delta_log/*.json`
        leaks  | SELECT _file v FROM ice.$DB.i
        leaks  | SELECT _partition v FROM ice.$DB.i
        passes | SELECT struct(_file, _partition, _pos) v FROM ice.$DB.n
        leaks  | SELECT email v FROM ice.$DB.n.changes
        leaks  | SELECT readable_metrics.email.lower_bound v FROM ice.$DB.n.files
        leaks  | SELECT readable_metrics v FROM ice.$DB.n.all_data_files
        leaks  | SELECT data_file.upper_bounds v FROM ice.$DB.n.entries
        passes | SELECT struct(readable_metrics.name, readable_metrics.email.value_count, partition) v FROM ice.$DB.n.files
        leaks  | SELECT partition v FROM ice.$DB.i.partitions
        leaks  | SELECT partition_summaries v FROM ice.$DB.i.manifests
        passes | SELECT snapshot_id v FROM ice.$DB.i.history
        """,
        row -> expect(row.get(0), row.get(1)));
  }

  @TestFactory
  Stream<DynamicTest> aReadOfADirectoryAbove() {
    job.given(
        """
        INSERT OVERWRITE DIRECTORY '$D/flat' USING parquet SELECT 'none' email;
        INSERT OVERWRITE DIRECTORY '$D/flat/crm/customers' USING parquet SELECT * FROM src.customers;
        INSERT OVERWRITE DIRECTORY '$D/split/customers/day=1' USING parquet SELECT * FROM src.customers""");
    job.under(
        input("flat", "crm/customers", COLUMNS),
        input("split", "$D/split/customers", COLUMNS),
        out("v any", "derivedFrom: []"),
        RULE);
    return Cases.of(
        """
        leaks  | path '$D/flat', recursiveFileLookup true | email
        passes | path '$D/flat', recursiveFileLookup true | name
        passes | path '$D/flat'                           | email
        leaks  | path '$D/split'                          | email
        """,
        row -> {
          job.passes(
              "CREATE OR REPLACE TEMPORARY VIEW r (%s) USING parquet OPTIONS (%s)"
                  .formatted(SCHEMA, row.get(1)));
          expect(row.get(0), "SELECT " + row.get(2) + " v FROM r");
        });
  }

  private void expect(String outcome, String query) {
    Job.Code write = spark -> spark.sql(job.fill(query)).write().parquet(job.out());
    Throwable thrown = catchThrowable(() -> job.passes(write));
    List<ViolationType> found =
        thrown == null
            ? List.of()
            : Job.rejection(thrown).result().violations().stream().map(Violation::type).toList();
    assertThat(found.contains(RULE_SENSITIVE_FLOW_VIOLATION))
        .as("%s", thrown)
        .isEqualTo(outcome.equals("leaks"));
  }
}
