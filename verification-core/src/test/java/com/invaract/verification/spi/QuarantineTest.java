package com.invaract.verification.spi;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.contract.ContractValidator;
import com.invaract.contract.OrgPolicy;
import com.invaract.contract.OrgPolicyParser;
import com.invaract.verification.spi.dataset.LocationFiller;
import com.invaract.verification.spi.policy.Policies;
import com.invaract.verification.testing.PlanBuilder;
import com.invaract.verification.testing.WriteBuilder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A quarantine holds its output's rows, so what governs those rows governs it. */
class QuarantineTest {
  private static final String CONTRACT =
      """
      outputs:
      - name: people
        location: /lake/people
        format: parquet
        schema: {fields: [{name: email, sensitivityTags: [pii]}]}
        quarantine: {location: '%s', format: csv}
      - {name: report, location: /lake/report}
      rules: [{type: forbid_sensitive_flow, tags: [pii]}]
      """;

  private static Contract contract(String location) {
    return ContractParser.parse("id: a\nversion: 1.0.0\n" + CONTRACT.formatted(location), "c.yaml");
  }

  @Test
  void itsRowsKeepTheirTags() {
    WriteBuilder copy = PlanBuilder.read("/lake/bad", "email string").writeTo("/lake/report");
    assertThat(copy.outcome(CONTRACT.formatted("/lake/bad")))
        .isEqualTo("RULE_SENSITIVE_FLOW_VIOLATION");
    assertThat(copy.outcome(CONTRACT.formatted("/elsewhere"))).isEqualTo("passes");
  }

  @Test
  void policiesOnStorageCoverIt() {
    OrgPolicy policy =
        OrgPolicyParser.parse(
            """
            version: 1
            policies:
            - {id: typed, type: require_format, formats: [parquet], when: {sensitivityTag: pii}}
            - {id: absolute, type: require_absolute_location}
            """,
            "p.yaml");
    assertThat(
            Policies.apply(
                    contract("bad/rows"),
                    List.of(policy),
                    java.time.LocalDate.EPOCH,
                    getClass().getClassLoader())
                .violations())
        .hasSize(2)
        .allMatch(found -> found.message().contains("'people (quarantine)'"));
  }

  @Test
  void anOverlapThatAVariableHidesShowsOnceItIsFilledIn() {
    Contract filled =
        new LocationFiller(Map.of("bad", "/lake/people"), Map.of(), "", "")
            .fill(contract("${bad}/x"));
    assertThat(ContractValidator.validate(filled))
        .anyMatch(problem -> problem.isError() && problem.message().contains("/lake/people/x"));
  }
}
