package com.invaract.sparkadapter.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.verification.DataQuality;
import com.invaract.verification.DataQuality.Verdict;
import com.invaract.verification.VerificationOptions.Check;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetProofsTest {
  private static VerificationResult result(String check, String query) {
    Contract contract =
        ContractParser.parse(
            """
            id: test
            version: 1.0.0
            inputs:
            - {name: c, location: c, checks: [{type: unique, columns: customer_id}]}
            - {name: d, location: d, checks: [{type: unique, columns: day_id, tolerance: 1}]}
            outputs: [{name: out, location: out, checks: [{%s}]}]
            """
                .formatted(check),
            "contract.yaml");
    SparkSession.setActiveSession(Checked.spark());
    try {
      return Checked.check(contract, query, Check.RUNTIME_DATA_QUALITY, Check.STATIC_DATA_QUALITY);
    } finally {
      SparkSession.clearActiveSession();
    }
  }

  private static void expect(String check, String query, boolean proved) {
    assertThat(result(check, query).dataQuality())
        .singleElement()
        .extracting(entry -> entry.verdict() == Verdict.GUARANTEED, DataQuality::guarded)
        .containsExactly(proved, !proved);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | SELECT id k, count(*) FROM o GROUP BY id
          true  | SELECT upper(country) k FROM o GROUP BY upper(country)
          true  | SELECT DISTINCT id k FROM o
          true  | SELECT id k FROM o UNION SELECT day_id FROM d
          true  | SELECT id k FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY day) n FROM o) WHERE n = 1
          true  | SELECT id k FROM (SELECT *, row_number() OVER (PARTITION BY id ORDER BY day) n FROM o) WHERE n < 2
          true  | SELECT row_number() OVER (ORDER BY day) k FROM o
          true  | SELECT id k FROM o LIMIT 1
          true  | SELECT max(id) k FROM o
          true  | SELECT id + 1 k FROM range(5)
          true  | SELECT * FROM VALUES (1), (2) AS vs(k)
          true  | SELECT string(customer_id) k FROM c WHERE name > 'a' ORDER BY email
          true  | SELECT customer_id k FROM c ANTI JOIN o USING (customer_id)
          true  | SELECT id k FROM (SELECT id, max(customer_id) customer_id FROM o GROUP BY id) LEFT JOIN c USING (customer_id)
          true  | SELECT id k FROM (SELECT DISTINCT id FROM o) one, c WHERE id = customer_id
          false | SELECT id k FROM o GROUP BY id, day
          false | SELECT id k FROM o GROUP BY GROUPING SETS ((id), (id))
          false | SELECT id k FROM (SELECT *, rank() OVER (PARTITION BY id ORDER BY day) n FROM o) WHERE n = 1
          false | SELECT id k FROM (SELECT *, row_number() OVER (PARTITION BY id, day ORDER BY qty) n FROM o) WHERE n = 1
          false | SELECT customer_id k FROM c JOIN o USING (customer_id)
          false | SELECT customer_id k FROM c UNION ALL SELECT customer_id FROM c
          false | SELECT customer_id k, explode(array(1, 2)) FROM c
          false | SELECT int(customer_id) k FROM c
          false | SELECT float(customer_id) k FROM c
          false | SELECT mine(customer_id) k FROM c
          false | SELECT DISTINCT amount k FROM o
          false | SELECT day_id k FROM d
          false | SELECT * FROM VALUES (1), (1) AS vs(k)
          """)
  void keys(boolean proved, String query) {
    expect("type: unique, columns: k, scope: write", query, proved);
  }

  @Test
  void aCollationThatJoinsTwoKeysUndoesTheProof() {
    assumeTrue(!Checked.spark().version().startsWith("3."));
    String unique = "type: unique, columns: k, scope: write";
    expect(unique, "SELECT DISTINCT country COLLATE UTF8_LCASE k FROM o", true);
    expect(
        unique, "SELECT country COLLATE UTF8_LCASE k FROM (SELECT DISTINCT country FROM o)", false);
    expect(
        unique,
        "SELECT CAST(country AS STRING COLLATE UTF8_LCASE) k FROM (SELECT DISTINCT country FROM o)",
        false);
    expect("type: expression, sql: k <> 'A'", "SELECT 'a' COLLATE UTF8_LCASE k", false);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          true  | type: rowCount, gte: 1, lte: 1 | SELECT count(*) FROM o
          true  | type: rowCount, gte: 4, lte: 4 | SELECT * FROM range(10, 0, -3)
          true  | type: rowCount, lte: 5 | SELECT * FROM o LIMIT 5
          true  | type: rowCount, gte: 3, tolerance: 1 | VALUES (1), (2)
          false | type: rowCount, gte: 1 | SELECT count(*) FROM o HAVING count(*) > 0
          false | type: rowCount, gte: 1 | SELECT id FROM o GROUP BY id
          true  | type: expression, sql: qty >= 0 | SELECT qty FROM o WHERE qty > 5
          true  | type: expression, sql: k <> 'x' OR day IS NOT NULL | SELECT country k, day FROM o WHERE day IS NOT NULL OR country <> 'x'
          true  | type: expression, sql: id < k | SELECT id, customer_id k FROM (SELECT * FROM o WHERE id < customer_id) JOIN d
          false | type: expression, sql: id < k | SELECT id, qty k FROM o WHERE id < customer_id
          false | type: expression, sql: 'from_json(country, ''a INT'').a > 0' | SELECT country FROM o
          false | type: expression, sql: qty > 0 | SELECT qty FROM o WHERE qty > 0 OR id = 1
          false | type: expression, sql: id IS NOT NULL | SELECT id FROM d LEFT JOIN (SELECT * FROM o WHERE id IS NOT NULL) ON open
          true  | type: freshness, column: at, within: 1h | SELECT id, current_timestamp() at FROM o
          true  | type: freshness, column: at, within: 7d | SELECT current_date() at FROM o
          false | type: freshness, column: at, within: 1h | SELECT current_date() at FROM o
          false | type: freshness, column: at, within: 1h | SELECT now() - INTERVAL 2 HOURS at FROM o
          false | type: freshness, column: at, within: 1h | SELECT at FROM o LEFT JOIN (SELECT now() at) ON id = 1
          true  | type: references, columns: customer_id, input: c | SELECT * FROM o JOIN c USING (customer_id)
          true  | type: references, columns: customer_id, input: c | SELECT customer_id FROM o SEMI JOIN c USING (customer_id) GROUP BY 1
          true  | type: references, columns: id, input: c, inputColumns: customer_id | SELECT * FROM o WHERE id IN (SELECT customer_id FROM c)
          false | type: references, columns: customer_id, input: c | SELECT * FROM o LEFT JOIN c USING (customer_id)
          false | type: references, columns: customer_id, input: c | SELECT * FROM o ANTI JOIN c USING (customer_id)
          false | type: references, columns: customer_id, input: c | SELECT o.* FROM o JOIN c ON id = c.customer_id
          """)
  void otherChecks(boolean proved, String check, String query) {
    expect(check, query, proved);
  }

  @Test
  void aCheckThatThePlanMustBreakRejectsTheWriteUnlessItOnlyWarns() {
    String query = "SELECT count(*) n FROM o";
    assertThat(Checked.types(result("type: rowCount, gte: 2", query)))
        .containsExactly(ViolationType.DATA_QUALITY_VIOLATION);
    assertThat(Checked.types(result("type: expression, sql: n < 0", query)))
        .containsExactly(ViolationType.DATA_QUALITY_VIOLATION);
    assertThat(result("type: rowCount, gte: 2, severity: warn", query).violations()).isEmpty();
    assertThat(Checked.types(result("type: unique, columns: k", query)))
        .containsExactly(ViolationType.MISSING_OUTPUT_FIELD);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          id > | can't be parsed
          id > 0; SELECT 1 | can't be parsed
          id IN (SELECT 1) | has a subquery
          EXISTS (SELECT 1) | has a subquery
          max(id) > 0 | an aggregate
          lag(id) OVER (ORDER BY id) < id | has a window
          explode(array(true)) | a generator
          reflect('java.lang.Math', 'abs', id) = '1' | calls into the JVM
          `JAVA_METHOD`('java.lang.Math', 'abs', id) = '1' | calls into the JVM
          from_json(country, '{}') IS NULL | literal in DDL
          from_csv(country, concat('a ', 'INT')) IS NULL | literal in DDL
          mine(id) > 0 | not a built-in function
          db.abs(id) > 0 | not a built-in function
          IDENTIFIER(concat('i', 'd')) > 0 | IDENTIFIER
          rand() < 2 | is not deterministic
          id + 1 | gives bigint, not boolean
          nothing > 0 | `nothing` cannot be resolved
          id > :least | does not fit the written columns
          """)
  void anExpressionIsOnlyAConditionOnOneRow(String sql, String reason) {
    assertThat(
            result("type: expression, name: n, sql: \"" + sql + "\"", "SELECT * FROM o")
                .violations())
        .singleElement()
        .matches(found -> found.type() == ViolationType.INVALID_CONTRACT)
        .extracting(Violation::message)
        .asString()
        .contains(reason);
  }

  @Test
  void sparkBreaksNoVerdictOnRandomPlans() {
    KeySoundness run = new KeySoundness(1);
    run.tryPlans(25);
    assertThat(run.wrong).isEmpty();
    assertThat(run.confirmed)
        .containsKeys("Unique Guaranteed", "RowCount Guaranteed", "References Guaranteed");
  }
}
