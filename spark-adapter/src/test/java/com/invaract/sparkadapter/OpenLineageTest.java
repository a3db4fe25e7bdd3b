package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.notification.testing.LineageEvents.assertions;
import static com.invaract.verification.notification.testing.LineageEvents.edges;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.notification.ContractValidationEvent;
import com.invaract.verification.notification.WriteEvent;
import com.invaract.verification.notification.WriteLink;
import com.invaract.verification.notification.testing.LineageEvents;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineage.RunEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OpenLineageTest {
  @RegisterExtension
  final Job job = new Job().interpreted().set("openLineageUrl", "file://$D/lineage.jsonl");

  @Test
  void aQueryGivesItsDirectAndIndirectColumns() {
    job.with("dryRun")
        .passes(
            """
        CREATE TABLE t USING parquet AS
        SELECT name, md5(email) AS digest, total, rank() OVER (ORDER BY total) AS place
        FROM src.customers JOIN (
          SELECT customer_id, sum(if(country = 'DE', amount, 0)) AS total FROM src.orders WHERE id > 0 GROUP BY customer_id
        ) USING (customer_id) ORDER BY name""");

    RunEvent write = writes().get(0);
    assertThat(edges(write))
        .containsExactlyInAnyOrder(
            "name <- customers.name IDENTITY",
            "digest <- customers.email TRANSFORMATION masked",
            "total <- orders.amount AGGREGATION",
            "total <- orders.country CONDITIONAL",
            "place <- orders.amount WINDOW",
            "place <- orders.country WINDOW",
            "* <- orders.id FILTER",
            "* <- orders.customer_id GROUP_BY",
            "* <- orders.customer_id JOIN",
            "* <- customers.customer_id JOIN",
            "* <- customers.name SORT");
    assertThat(write.getInputs())
        .extracting(input -> input.getNamespace() + " " + input.getName())
        .containsExactlyInAnyOrder(job.fill("file $IN/orders"), job.fill("file $IN/customers"));
    OpenLineage.OutputDataset output = write.getOutputs().get(0);
    assertThat(output.getFacets().getSymlinks().getIdentifiers().get(0).getName())
        .isEqualTo(job.fill("$DB.t"));
    assertThat(output.getOutputFacets().getOutputStatistics().getRowCount()).isEqualTo(2);
  }

  @Test
  void eachChangeOfATableSaysWhatKindItIs() {
    job.under(output("t", "$DB.t", "id long"))
        .passes(
            """
        CREATE TABLE t USING parquet AS SELECT id FROM src.orders; INSERT INTO t SELECT id FROM src.orders;
        INSERT OVERWRITE t SELECT id FROM src.orders""")
        .end()
        .passes("TRUNCATE TABLE t; DROP TABLE t");

    assertThat(writes())
        .extracting(
            event ->
                Optional.ofNullable(event.getOutputs().get(0).getFacets().getLifecycleStateChange())
                    .map(facet -> facet.getLifecycleStateChange().name())
                    .orElse("none"))
        .containsExactly("CREATE", "none", "OVERWRITE", "TRUNCATE", "DROP");
  }

  @Test
  void aMergeFollowsItsSourceAndItsTarget() {
    job.given("CREATE TABLE ice.$DB.t USING iceberg AS SELECT id, amount FROM src.orders")
        .under(output("t", "ice.$DB.t", "id long"))
        .passes(
            "MERGE INTO ice.$DB.t t USING src.orders s ON t.id = s.id WHEN MATCHED THEN UPDATE SET amount = t.amount + s.amount");

    assertThat(edges(writes().get(0)))
        .contains(
            "amount <- orders.amount TRANSFORMATION",
            "amount <- t.amount TRANSFORMATION",
            "* <- orders.id JOIN");
  }

  @Test
  void countedRowsFailTheirAssertionAndNoLiteralIsSent() throws IOException {
    job.with("runtimeDataQuality")
        .set("onViolation", "warn")
        .under(
            out(
                "id long {constraints: [{type: range, gte: 0}]}, amount double {constraints: [{type: range, gte: 0}]}"))
        .passes(
            spark ->
                job.read("orders")
                    .selectExpr("id", "amount", "concat(country, 'hunter2')")
                    .write()
                    .parquet(job.out()));

    assertThat(assertions(writes().get(0)))
        .containsExactly("contract - true", "range id true", "range amount false");
    assertThat(Files.readString(file())).contains("concat(...)").doesNotContain("hunter2");
  }

  @Test
  void ownEventsOfOneWriteShareItsIdTargetAndInputs() {
    job.under(input("orders", "src.orders", "id long"), out("id long"))
        .passes(spark -> spark.table("src.orders").write().parquet(job.out()));

    WriteLink link = job.events(ContractValidationEvent.class).get(0).link();
    assertThat(job.events(WriteEvent.class).get(0).link()).isEqualTo(link);
    assertThat(link.target().location()).isEqualTo("file:" + job.out());
    assertThat(link.inputs())
        .containsExactly(
            new WriteLink.LinkedDataset(
                job.fill("file:$IN/orders"), "spark_catalog.src.orders", "src.orders"));
  }

  private List<RunEvent> writes() {
    job.end();
    return LineageEvents.in(file()).stream()
        .filter(event -> event.getEventType() == RunEvent.EventType.RUNNING)
        .toList();
  }

  private Path file() {
    return Path.of(job.fill("$D/lineage.jsonl"));
  }
}
