package com.invaract.contract;

import static com.invaract.contract.Samples.CONTRACT_SCHEMA;
import static com.invaract.contract.Samples.contract;
import static com.invaract.contract.Samples.faults;
import static com.invaract.contract.Samples.files;
import static com.invaract.contract.Samples.policy;
import static com.invaract.contract.Samples.projectFile;
import static com.invaract.contract.Samples.schemaFaults;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The examples in the pages on file formats. */
class FormatDocsTest {
  private static List<String> blocks(String page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(projectFile("docs/" + page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  @Test
  void gettingStartedShowsTheDemosContract() throws Exception {
    assertThat(blocks("getting-started.md", "yaml"))
        .containsExactly(projectFile("examples/contracts/orders_daily.yaml"));
  }

  @Test
  void contracts() {
    List<String> examples = blocks("contract.md", "yaml");
    assertThat(examples).hasSize(3);
    examples.subList(0, 2).forEach(text -> assertThat(contract(text).notices()).isEmpty());
    assertThat(faults(() -> ContractParser.parse(examples.get(2), "contract.yaml")))
        .isEqualTo(blocks("contract.md", "text").get(0).lines().toList());
  }

  @Test
  void policies() {
    assertThat(blocks("policy.md", "yaml"))
        .isNotEmpty()
        .allSatisfy(text -> assertThat(policy(text).notices()).isEmpty());
  }

  @Test
  void odcs() {
    List<String> examples = blocks("odcs.md", "yaml");
    ContractParser parser =
        ContractParser.using(
            files(Map.of("orders.odcs.yaml", examples.get(0), "job.yaml", examples.get(1))));
    assertThat(parser.read("job.yaml").outputs().get(0).location()).isEqualTo("s3://lake/orders");
    assertThat(parser.withOdcsServer("test").read("orders.odcs.yaml").outputs().get(0).location())
        .isEqualTo("/tmp/lake/orders");
    assertThat(schemaFaults(CONTRACT_SCHEMA, examples.get(1))).isEmpty();
  }
}
