package com.invaract.sparkadapter.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShapeRulesTest {

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | SELECT id FROM o JOIN c USING (customer_id)
          true  | SELECT id FROM o, c WHERE o.customer_id = c.customer_id
          true  | SELECT id FROM o, c, d WHERE o.id = day_id AND c.customer_id = day_id
          true  | SELECT id FROM (SELECT id, name n, country FROM o, c) WHERE n = country
          true  | SELECT id FROM o JOIN c ON o.id < c.customer_id
          true  | SELECT id FROM o ANTI JOIN c ON o.id = c.customer_id
          true  | SELECT id, (SELECT count(*) FROM c) n FROM o
          true  | SELECT id FROM o, LATERAL (SELECT name FROM c WHERE c.customer_id = o.id)
          true  | SELECT id FROM o LATERAL VIEW explode(split(country, ',')) parts AS part
          false | SELECT id FROM o CROSS JOIN c
          false | SELECT id FROM o CROSS JOIN c WHERE o.id = c.customer_id
          false | SELECT id FROM o JOIN c ON 1 = 1
          false | SELECT id FROM o JOIN c ON o.id = c.customer_id OR 1 = 1
          true  | SELECT id FROM o JOIN c ON o.id = c.customer_id OR 1 = 0
          false | SELECT id FROM o, c WHERE o.id > 1 AND c.name = 'a'
          false | SELECT id FROM o LEFT JOIN c ON o.id > 1 OR c.name = 'a'
          false | SELECT id FROM o SEMI JOIN c ON o.id > 1
          false | SELECT id FROM o, c, d WHERE o.id = day_id
          false | SELECT max(id) FROM o, c GROUP BY name HAVING max(id) = max(c.customer_id)
          false | SELECT id FROM o WHERE id IN (SELECT day_id FROM d, c)
          """)
  void forbidsCrossJoins(boolean holds, String query) {
    assertOutcome("forbid_cross_join", query, holds, ViolationType.RULE_CROSS_JOIN_VIOLATION);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | SELECT id FROM o LEFT JOIN c USING (customer_id)
          true  | SELECT id FROM o JOIN c ON NOT (o.CUSTOMER_ID <> c.customer_id)
          true  | SELECT id FROM o JOIN c ON o.qty <=> c.customer_id AND id > 0
          true  | SELECT id FROM o JOIN c ON (o.customer_id, country AS n) = (c.customer_id, name AS n)
          true  | SELECT id FROM d, o, c WHERE o.customer_id = c.customer_id
          true  | SELECT id FROM (SELECT id, customer_id a FROM o) JOIN (SELECT customer_id b FROM c) ON a = b
          false | SELECT id FROM o JOIN c ON o.customer_id = c.customer_id OR o.id = 1
          false | SELECT id FROM o JOIN c ON o.customer_id = o.customer_id AND o.id < c.customer_id
          false | SELECT id FROM o JOIN c ON o.customer_id = 1 AND c.customer_id = 1
          false | SELECT id FROM o JOIN c ON o.customer_id <> c.customer_id
          true  | SELECT id FROM o JOIN c ON o.customer_id = c.name
          true  | SELECT id FROM o JOIN c ON CAST(o.customer_id AS string) = c.name
          false | SELECT id FROM o JOIN c ON o.customer_id = CAST(c.name AS long)
          false | SELECT id FROM o JOIN c ON CAST(c.customer_id AS double) = o.amount
          false | SELECT id FROM o JOIN c ON float(o.customer_id) = float(c.customer_id)
          false | SELECT id FROM o JOIN c ON boolean(o.customer_id) = boolean(c.customer_id)
          false | SELECT id FROM o
          """)
  void requiresJoinColumns(boolean holds, String query) {
    assertOutcome(
        "required_join_columns, columns: [customer_id]",
        query,
        holds,
        ViolationType.RULE_REQUIRED_JOIN_COLUMNS_VIOLATION);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | SELECT country, customer_id, max(id) FROM o GROUP BY 1, 2
          true  | SELECT max(id) FROM (SELECT id, country land, customer_id FROM o) GROUP BY land, customer_id, id
          true  | SELECT upper(country) country, customer_id FROM o GROUP BY 1, 2
          true  | SELECT count(*) FROM o GROUP BY ROLLUP (country, customer_id)
          false | SELECT country FROM o WHERE customer_id IN (SELECT customer_id FROM o GROUP BY 1) GROUP BY 1
          false | SELECT country FROM (SELECT country, id customer_id FROM o) GROUP BY country, customer_id
          true  | SELECT count(*) FROM o GROUP BY country, string(customer_id)
          false | SELECT count(*) FROM o GROUP BY int(country), customer_id
          false | SELECT count(*) FROM o GROUP BY length(country), customer_id
          false | SELECT * FROM o
          """)
  void requiresAGrouping(boolean holds, String query) {
    assertOutcome(
        "required_group_by, columns: [Country, customer_id]",
        query,
        holds,
        ViolationType.RULE_REQUIRED_GROUP_BY_VIOLATION);
  }

  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | SELECT id FROM (SELECT id, country land FROM o) WHERE land = 'DE'
          true  | SELECT id FROM (SELECT id, upper(country) land FROM o) WHERE land = 'DE'
          true  | SELECT country FROM o GROUP BY 1 HAVING country > 'A'
          true  | SELECT id FROM o WHERE EXISTS (SELECT 1 FROM c WHERE name = country)
          false | SELECT id FROM o WHERE id > 1
          false | SELECT id FROM o JOIN c ON country = name
          false | WITH unused AS (SELECT * FROM o WHERE country = 'DE') SELECT id FROM o
          """)
  void requiresAFilter(boolean holds, String query) {
    assertOutcome(
        "required_filter_columns, columns: [country]",
        query,
        holds,
        ViolationType.RULE_REQUIRED_FILTER_COLUMNS_VIOLATION);
  }

  @Test
  void reportsTheRuleAndWhatThePlanHasWithoutItsLiterals() {
    Contract contract = with("required_group_by, columns: [country]");
    Violation violation =
        Checked.check(contract, "SELECT id, concat(country, 'hunter2') FROM o GROUP BY 1, 2")
            .violations()
            .get(0);

    assertThat(violation.rule()).isEqualTo("required_group_by");
    assertThat(violation.location()).isEqualTo("out");
    assertThat(violation.expected()).isEqualTo("country");
    assertThat(violation.actual()).isEqualTo("(id, (an expression))");
    assertThat(violation.position()).hasToString("contract.yaml:5");
  }

  @Test
  void appliesARuleOnlyToItsOwnOutputs() {
    String other = "- {name: other, location: other, schema: {fields: [{name: id, type: long}]}}\n";
    for (String output : List.of("out", "other")) {
      Contract contract =
          Checked.contract(
              "{name: id, type: long}",
              other + "rules: [{type: forbid_cross_join, outputs: [" + output + "]}]");
      assertThat(Checked.check(contract, "SELECT id FROM o, c").passed())
          .isEqualTo(output.equals("other"));
    }
  }

  private static Contract with(String rule) {
    return Checked.contract("{name: id, type: long}", "rules: [{type: " + rule + "}]");
  }

  private static void assertOutcome(String rule, String query, boolean holds, ViolationType type) {
    assertThat(Checked.types(Checked.check(with(rule), query)))
        .isEqualTo(holds ? List.of() : List.of(type));
  }
}
