package com.invaract.sparkadapter.internal.statement;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.OUTPUT_PARTITIONING_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.junit.jupiter.api.Assumptions.abort;

import com.invaract.sparkadapter.internal.Scala;
import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.Technology;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.execution.CommandExecutionMode;
import org.apache.spark.sql.execution.command.ExternalCommandExecutor;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * Commands that write no query's rows. {@code $T} is a declared table, {@code $U} one that is not.
 */
class CommandsTest {
  private static final List<Technology> LAKES =
      List.of(Technology.FILES, Technology.HIVE, Technology.DELTA, Technology.ICEBERG);

  @RegisterExtension final Job job = new Job().interpreted();

  @TestFactory
  Stream<DynamicTest> onEveryKindOfTable() {
    return Stream.of(Technology.values())
        .filter(technology -> technology != Technology.OTHER)
        .flatMap(
            technology ->
                cases(
                    technology,
                    "saveMode: append",
                    """
   passes | DESCRIBE $U; SHOW TABLES; CACHE LAZY TABLE $U; UNCACHE TABLE $U; REFRESH TABLE $U; EXPLAIN INSERT INTO $U SELECT * FROM src.orders; DROP TABLE IF EXISTS $U_none
   UNVERIFIABLE_WRITE | DROP TABLE $U
   OUTPUT_SAVE_MODE_MISMATCH | DROP TABLE $T
   UNVERIFIABLE_WRITE | ALTER TABLE $U ADD COLUMNS (note string)
   passes | ALTER TABLE $T ADD COLUMNS (note string)
   """));
  }

  @TestFactory
  Stream<DynamicTest> onMetastoreTables() {
    return cases(
        Technology.HIVE,
        "saveMode: overwrite",
        """
   passes | ANALYZE TABLE $U COMPUTE STATISTICS; MSCK REPAIR TABLE $U; ALTER TABLE $U SET TBLPROPERTIES (a='b'); CREATE VIEW v AS SELECT * FROM $U; DROP VIEW v; CREATE TABLE e LIKE $U
   UNVERIFIABLE_WRITE | TRUNCATE TABLE $U
   UNVERIFIABLE_WRITE | ALTER TABLE $U DROP PARTITION (country = 'DE')
   passes | ALTER TABLE $U DROP IF EXISTS PARTITION (country = 'XX')
   UNVERIFIABLE_WRITE | ALTER TABLE $U RENAME TO other
   UNVERIFIABLE_WRITE | ALTER TABLE $U SET LOCATION '$OUT'
   OUTPUT_LOCATION_MISMATCH | ALTER TABLE $T RENAME TO other
   UNVERIFIABLE_WRITE | LOAD DATA LOCAL INPATH '$IN/orders' INTO TABLE $T PARTITION (country = 'DE')
   UNVERIFIABLE_WRITE | DROP DATABASE $DB CASCADE
   passes | ALTER TABLE $T DROP PARTITION (country = 'DE'); TRUNCATE TABLE $T; DROP TABLE $T
   """);
  }

  @TestFactory
  Stream<DynamicTest> onDelta() {
    return cases(
        Technology.DELTA,
        "description: any",
        """
   passes | INSERT INTO $T SELECT * FROM src.orders; OPTIMIZE $T; VACUUM $U; DESCRIBE HISTORY $U
   UNVERIFIABLE_WRITE | RESTORE TABLE $T TO VERSION AS OF 0
   UNVERIFIABLE_WRITE | CREATE OR REPLACE TABLE $T SHALLOW CLONE $U
   MISSING_OUTPUT_FIELD | ALTER TABLE $T DROP COLUMN amount
   MISSING_OUTPUT_FIELD | REPLACE TABLE $T (id long) USING delta
   """);
  }

  @TestFactory
  Stream<DynamicTest> onIceberg() {
    return cases(
        Technology.ICEBERG,
        "description: any",
        """
   passes | CALL ice.system.rewrite_data_files(table => '$U', options => map('rewrite-all', 'true')); CALL ice.system.expire_snapshots('$U'); ALTER TABLE $U CREATE TAG kept
   MISSING_OUTPUT_FIELD | ALTER TABLE $T RENAME COLUMN amount TO total
   UNVERIFIABLE_WRITE | CALL ice.system.rollback_to_timestamp('$U', TIMESTAMP '2999-01-01 00:00:00')
   passes | CALL ice.system.rollback_to_timestamp('$T', TIMESTAMP '2999-01-01 00:00:00')
   UNVERIFIABLE_WRITE | CALL ice.system.add_files('$U', '`parquet`.`$IN/orders`')
   """);
  }

  @TestFactory
  Stream<DynamicTest> columnOrderAndOverwriteScope() {
    return LAKES.stream()
        .flatMap(
            technology ->
                cases(
                    technology,
                    "partitionOverwriteMode: dynamic",
                    """
   OUTPUT_COLUMN_ORDER_MISMATCH | INSERT INTO $T SELECT customer_id, id, amount, country FROM src.orders
   passes | INSERT INTO $T SELECT customer_id AS id, id AS customer_id, amount, country FROM src.orders
   passes | INSERT INTO $T (customer_id, id, amount, country) SELECT customer_id, id, amount, country FROM src.orders
   %s | SET spark.sql.sources.partitionOverwriteMode=static; INSERT OVERWRITE $T SELECT * FROM src.orders
   passes | SET spark.sql.sources.partitionOverwriteMode=dynamic; INSERT OVERWRITE $T SELECT * FROM src.orders
   """
                        .formatted(
                            technology == Technology.HIVE
                                ? "passes"
                                : "OUTPUT_PARTITIONING_MISMATCH")));
  }

  @Test
  void partitionColumns() {
    job.under(out("id long, country string {partitioned: true}"));
    job.rejects(
        spark -> job.read("orders").write().partitionBy("id").parquet(job.out()),
        OUTPUT_PARTITIONING_MISMATCH);
    job.passes(spark -> job.read("orders").write().partitionBy("country").parquet(job.out()));
  }

  @Test
  void aCommandThatIsNotKnownIsRefused() {
    job.under(out(ORDERS))
        .rejects(
            spark ->
                spark
                    .sessionState()
                    .executePlan(
                        new ExternalCommandExecutor(
                            (command, options) -> new String[0], "any", Scala.emptyMap()),
                        CommandExecutionMode.ALL())
                    .assertCommandExecuted(),
            UNVERIFIABLE_WRITE);
  }

  private Stream<DynamicTest> cases(Technology technology, String declared, String table) {
    if (!technology.isInstalled()) {
      return Stream.of(DynamicTest.dynamicTest(technology.name(), () -> abort("not installed")));
    }
    return Stream.concat(
        Stream.of(
            DynamicTest.dynamicTest(
                technology + " has tables",
                () ->
                    job.given(technology.create("t") + "; " + technology.create("u"))
                        .under(output("t", technology.table("t"), ORDERS, declared)))),
        Cases.of(
            technology,
            table,
            row ->
                Cases.expect(
                    job,
                    row.get(0),
                    row.get(1)
                        .replace("$T", technology.table("t"))
                        .replace("$U", technology.table("u")))));
  }
}
