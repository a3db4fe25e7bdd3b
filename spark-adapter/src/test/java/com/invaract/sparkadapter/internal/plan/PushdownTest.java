package com.invaract.sparkadapter.internal.plan;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.DataQuality;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Filters that a database runs on a column that ignores case. */
class PushdownTest {
  @RegisterExtension final Job job = new Job().interpreted().with("runtimeDataQuality");

  @TestFactory
  Stream<DynamicTest> proveNoText() {
    start();
    return Cases.of(
        """
        SELECT C v FROM by_url WHERE C = 'DE'
        SELECT C v FROM by_query WHERE C IN ('DE')
        SELECT v FROM (SELECT C v FROM h2.PUBLIC.K UNION ALL SELECT 'DE') WHERE v <=> 'DE'
        SELECT max(CASE WHEN C = 'DE' THEN C ELSE 'DE' END) v FROM h2.PUBLIC.K WHERE N = 2 GROUP BY N
        """,
        row ->
            assertThat(Job.rejection(catchThrowable(() -> write(row.get(0)))))
                .hasMessageContaining("has the value 'de'"));
  }

  @TestFactory
  Stream<DynamicTest> leaveOtherProofsAlone() {
    start();
    return Cases.of(
        """
        SELECT 'DE' v, N, C FROM by_url WHERE N > 0 AND upper(C) <> ''
        SELECT CASE WHEN C = 'DE' THEN C ELSE 'DE' END v FROM by_url
        SELECT country v FROM src.orders JOIN by_url ON id = N WHERE country = 'DE'
        SELECT country v FROM ice.$DB.t WHERE country = 'DE'
        """,
        row -> {
          write(row.get(0));
          assertThat(job.lastResult().dataQuality())
              .extracting(DataQuality::verdict)
              .containsOnly(DataQuality.Verdict.GUARANTEED);
          assertThat(job.rows("SELECT DISTINCT v FROM parquet.`$OUT`")).hasToString("[[DE]]");
        });
  }

  private void start() {
    job.given("CREATE TABLE ice.$DB.t USING iceberg AS SELECT 'DE' country");
    job.jdbc("CREATE TABLE K (C VARCHAR_IGNORECASE(2), N INT)");
    job.jdbc("INSERT INTO K VALUES ('DE', 1), ('de', 2)");
    job.under(
        out(
            "v string {constraints: [{type: oneOf, values: [DE]}]},"
                + " N int? {constraints: [{type: range, gt: 0}]}, C string? {nullable: false}"));
    var reader = job.spark().read().format("jdbc").option("url", job.fill("$JDBC"));
    reader.option("dbtable", "K").load().createOrReplaceTempView("by_url");
    reader.option("dbtable", "(SELECT C FROM K)").load().createOrReplaceTempView("by_query");
  }

  private void write(String query) {
    job.spark().sql(job.fill(query)).write().mode("overwrite").parquet(job.out());
  }
}
