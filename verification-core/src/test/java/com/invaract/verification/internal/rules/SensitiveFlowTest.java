package com.invaract.verification.internal.rules;

import static com.invaract.verification.testing.PlanBuilder.files;
import static com.invaract.verification.testing.PlanBuilder.opaque;
import static com.invaract.verification.testing.PlanBuilder.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.verification.Violation;
import com.invaract.verification.spi.plan.SideDoors;
import com.invaract.verification.spi.plan.SideDoors.Door;
import com.invaract.verification.spi.plan.SideDoors.Shows;
import com.invaract.verification.testing.PlanBuilder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SensitiveFlowTest {
  private static final String LEAK = "RULE_SENSITIVE_FLOW_VIOLATION";
  private static final String CONTRACT =
      """
      inputs:
        - name: customers
          location: /customers
          schema: {fields: [{name: name, type: string}, {name: email, type: string, sensitivityTags: [PII]}]}
      outputs:
        - {name: result, location: /out, derivedFrom: [], schema: {fields: [{name: contact, type: string, sensitivityTags: [pii]}]}}
      rules: [{type: forbid_sensitive_flow, tags: [pii], allowVia: [sha2]}]
      """;
  private static final PlanBuilder CUSTOMERS = read("/customers", "name string, email string");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | email AS v
  true  | (concat name (lower email)) AS v
  true  | (case (is_null email) 'no' 'yes') AS v
  true  | (udf email) AS v
  true  | (concat (sha2 email 256) email) AS v
  false | (sha2 (lower email) 256) AS v
  false | (count email) AS v
  false | email AS contact
  false | name AS v
  """)
  void values(boolean leaks, String value) {
    expect(leaks, CUSTOMERS.filter("(not (is_null email))").select(value));
  }

  @Test
  void bothBranchesOfAUnionCountAndOnlyTheLeftOfAnExcept() {
    expect(true, CUSTOMERS.select("name").union(CUSTOMERS.select("email")));
    expect(false, CUSTOMERS.select("name").except(CUSTOMERS.select("email")));
  }

  @Test
  void theFindingShowsThePathButNoPrivateName() {
    PlanBuilder plan =
        CUSTOMERS.select("email AS address").select("address AS salt").select("salt AS key");
    assertThat(plan.writeTo("/out").withPrivateNames("salt").verify(CONTRACT).violations())
        .extracting(Violation::actual)
        .containsExactly("customers.email -> address -> key");
  }

  @Test
  void anOpaqueStepIsNoPass() {
    PlanBuilder rows = opaque("an RDD", "v string");
    assertThat(rows.writeTo("/out").outcome(CONTRACT)).isEqualTo("UNVERIFIABLE_WRITE");
    expect(false, rows.select("(sha2 v 256) AS v"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
  true  | ALL_FIELDS                  | v string, email string |
  true  | UNREAD_FIELDS               | v string               |
  false | UNREAD_FIELDS               | v string, email string |
  true  | UNREAD_FIELDS_IF_UNDECLARED | v string               |
  true  | PARTITION_FIELDS            | v string               | email
  false | PARTITION_FIELDS            | v string               | name
  """)
  void sideDoors(boolean leaks, Shows shows, String columns, String partition) {
    SideDoors doors =
        new SideDoors(
            List.of(Door.of(shows, "v")), Stream.ofNullable(partition).toList(), List.of());
    PlanBuilder rows = read(files("/customers", "json"), columns, doors);
    expect(leaks, rows.select("v"));
    expect("email".equals(partition), rows.select("(file_name) AS v"));
  }

  private static void expect(boolean leaks, PlanBuilder plan) {
    assertThat(plan.writeTo("/out").outcome(CONTRACT)).isEqualTo(leaks ? LEAK : "passes");
  }
}
