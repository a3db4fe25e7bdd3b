package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.notification.ContractValidationEvent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Users compare today's fingerprints with those that they stored from an earlier release. */
class ReleasedFingerprintsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String ANY = "id any?";

  @RegisterExtension final Job job = new Job();

  @Test
  void eachStatementHashesAsItDid() throws IOException {
    List<JsonNode> released =
        JSON.readerFor(JsonNode.class)
            .<JsonNode>readValues(getClass().getResourceAsStream("/0.1.0/fingerprints.jsonl"))
            .readAll();
    job.set("spark.sql.ansi.enabled", "false")
        .with("checkOnly", "computeFingerprint")
        .given("CREATE TABLE t USING delta AS SELECT * FROM src.orders")
        .under(
            input("orders", "src.orders", ANY),
            input("customers", "src.customers", ANY),
            input("visits", "src.visits", ANY),
            out(ANY, "derivedFrom: []"),
            output("t", "t", ANY, "derivedFrom: []"));

    released.forEach(entry -> job.passes(entry.get("statement").asText()));

    List<JsonNode> now = new ArrayList<>();
    for (ContractValidationEvent event : job.events(ContractValidationEvent.class)) {
      now.add(JSON.readTree(event.toJson()).get("fingerprints"));
    }
    assertSoftly(
        softly -> {
          softly.assertThat(now).isNotEmpty().hasSameSizeAs(released);
          for (int i = 0; i < released.size(); i++) {
            softly
                .assertThat(now.get(i).equals(released.get(i).get("fingerprints")))
                .as(released.get(i).get("statement").asText())
                .isTrue();
          }
        });
  }
}
