package com.invaract.examples;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.sparkadapter.ContractEnforcementRule;
import com.invaract.sparkadapter.SparkAdapterListener;
import com.invaract.verification.ContractViolationException;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.notification.SummarizingNotificationSink;
import java.time.Duration;
import java.util.function.Consumer;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.runtime.BoxedUnit;

/** Three writes under a contract that requires a Hive table. Takes the table's folder. */
public final class CatalogRegistrationDemo {
  private static final String CONTRACT =
      """
      id: catalog_registration_demo
      version: 1.0.0
      outputs:
        - name: sales
          location: '%s'
          format: parquet
          catalog: {required: true, technology: hive, %s}
          schema:
            fields:
              - {name: id, type: long, required: true}
              - {name: value, type: long, required: true}
      """;

  private CatalogRegistrationDemo() {}

  public static void main(String[] args) {
    String folder = args[0];
    SparkSession setup = builder().getOrCreate();
    setup.sql(
        "CREATE EXTERNAL TABLE sales_tbl (id long, value long) STORED AS PARQUET LOCATION '"
            + folder
            + "'");

    String registered = CONTRACT.formatted(folder, "table: sales_tbl");
    String elsewhere =
        CONTRACT.formatted(folder, "location: 'thrift://metastore.example.com:9083'");
    scenario("pass", registered, row -> row.insertInto("sales_tbl"));
    scenario("missing-registration", registered, row -> row.parquet(folder));
    scenario("wrong-metastore", elsewhere, row -> row.insertInto("sales_tbl"));
    setup.stop();
  }

  /** Each has a session of its own, since a session's rules are fixed when it is built. */
  private static void scenario(String name, String yaml, Consumer<DataFrameWriter<Row>> write) {
    System.out.printf("== Scenario: %s%n%s%nEvents:%n", name, yaml);
    Contract contract = ContractParser.parse(yaml, name + ".yaml");
    SummarizingNotificationSink sink =
        new SummarizingNotificationSink(event -> System.out.println(event.toJson()));
    SparkSession.clearActiveSession();
    SparkSession.clearDefaultSession();
    SparkSession spark =
        builder()
            .withExtensions(
                extensions -> {
                  extensions.injectCheckRule(
                      ContractEnforcementRule.forContract(
                          contract, VerificationOptions.defaults(), sink));
                  return BoxedUnit.UNIT;
                })
            .getOrCreate();
    SparkAdapterListener listener = SparkAdapterListener.register(spark, sink);

    String result = "written";
    try {
      write.accept(spark.sql("SELECT 1L AS id, 10L AS value").write().mode("append"));
    } catch (ContractViolationException e) {
      result = "rejected with " + e.result().violations().get(0).type();
    }
    listener.awaitWrites(Duration.ofSeconds(30));
    sink.publishSummary();
    System.out.printf(
        "%nResult: %s. Rows in the table: %d%n%n", result, spark.table("sales_tbl").count());
  }

  private static SparkSession.Builder builder() {
    return SparkSession.builder().appName("catalog_registration_demo").enableHiveSupport();
  }
}
