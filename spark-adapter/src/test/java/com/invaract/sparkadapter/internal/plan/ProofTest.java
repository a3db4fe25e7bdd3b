package com.invaract.sparkadapter.internal.plan;

import static com.invaract.verification.VerificationOptions.Check.RUNTIME_DATA_QUALITY;
import static com.invaract.verification.VerificationOptions.Check.STATIC_DATA_QUALITY;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.verification.DataQuality;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProofTest {
  private static final String PROMISES =
      """
      inputs:
      - name: o
        location: o
        schema:
          fields:
          - {name: customer_id, type: long, constraints: [{type: range, gte: 0, lte: 100}]}
          - {name: qty, type: int, constraints: [{type: range, gte: 1}, {type: fieldRange, lte: id}]}
          - {name: id, type: long}
      - name: c
        location: c
        schema: {fields: [{name: email, type: string, constraints: [{type: pattern, regex: '@'}]}]}
      """;

  @ParameterizedTest(name = "{1}: {2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          Guaranteed | range, gte: 0 | SELECT id v FROM o WHERE id > 0
          Guaranteed | range, gte: 0 | SELECT CASE WHEN id < 0 THEN 0 ELSE id END v FROM o
          Guaranteed | range, gte: 0 | SELECT if(id - qty < 0, 0, id - qty) v FROM o
          Guaranteed | range, gte: 0 | SELECT id - qty v FROM o WHERE id - qty >= 0
          Guaranteed | range, gte: 0 | SELECT greatest(id, 0) v FROM o
          Guaranteed | range, gte: 1 | SELECT count(*) v FROM o GROUP BY country
          Guaranteed | range, gte: 0 | SELECT customer_id * 2 + 1 v FROM o
          Guaranteed | range, gte: 0 | SELECT coalesce(customer_id, 0) v FROM o
          Guaranteed | range, gte: 0 | SELECT sum(price) v FROM o WHERE price > 0 GROUP BY country
          Guaranteed | range, gte: 0 | SELECT sum(amount) v FROM o WHERE amount BETWEEN 0 AND 1e6
          Guaranteed | range, gte: 0 | SELECT amount v FROM o WHERE amount >= 0 AND NOT isnan(amount)
          Guaranteed | range, gte: 0 | SELECT abs(price) v FROM o
          Guaranteed | range, gte: 0, lt: 10 | SELECT pmod(id, 10) v FROM o
          Guaranteed | range, gte: 0, lte: 1 | SELECT round(customer_id / 100, 2) v FROM o
          Guaranteed | range, gte: 0, lte: 100 | SELECT avg(customer_id) v FROM o
          Guaranteed | range, gte: 0, lte: 100 | SELECT day_id v FROM o JOIN d ON customer_id = day_id
          Guaranteed | range, gte: 1, lte: 12 | SELECT month(day) v FROM o
          Guaranteed | range, gte: 2020-01-01 | SELECT day v FROM o WHERE day > '2019-12-31'
          Guaranteed | oneOf, values: [low, high] | SELECT if(amount > 6, 'high', 'low') v FROM o
          Guaranteed | oneOf, values: [DE, FR] | SELECT upper(country) v FROM o WHERE country IN ('de', 'fr')
          Guaranteed | oneOf, values: [a] | SELECT v FROM (SELECT if(id > 0, 'a', 'b') v FROM o) WHERE v <> 'b'
          Guaranteed | oneOf, values: [NO, true, 010] | SELECT CASE id WHEN 1 THEN 'NO' WHEN 2 THEN 'true' ELSE '010' END v FROM o
          Guaranteed | equals, value: true | SELECT open v FROM d WHERE open
          Guaranteed | length, max: 2 | SELECT substr(country, 1, 2) v FROM o
          Guaranteed | length, max: 2 | SELECT left(country, 2) v FROM o
          Guaranteed | length, max: 2 | SELECT country v FROM o WHERE length(country) < 3
          Guaranteed | length, exact: 5 | SELECT lpad(country, 5, '0') v FROM o
          Guaranteed | length, exact: 64 | SELECT sha2(country, 256) v FROM o
          Guaranteed | pattern, regex: '^D' | SELECT country v FROM o WHERE country RLIKE '^D'
          Guaranteed | pattern, regex: '@' | SELECT coalesce(email, 'none@example.com') v FROM c
          Guaranteed | fieldRange, gte: w | SELECT id v, customer_id w FROM o WHERE customer_id <= id
          Guaranteed | fieldRange, gte: w | SELECT max(id) v, min(id) w FROM o
          Guaranteed | fieldRange, gte: w | SELECT greatest(id, day_id) v, id w FROM o, d
          Guaranteed | fieldRange, gte: w | SELECT id v, qty w FROM o
          Guaranteed | fieldRange, gt: w | SELECT customer_id + 1 v, customer_id w FROM o
          NotGuaranteed | range, gte: 0 | SELECT id v FROM o
          NotGuaranteed | range, gte: 0 | SELECT id v FROM o WHERE false
          NotGuaranteed | range, gte: 0 | SELECT id v FROM o WHERE customer_id > 100
          NotGuaranteed | range, gte: 0 | SELECT id v FROM o WHERE day <= 'today'
          NotGuaranteed | range, gte: 0 | SELECT id v FROM o WHERE id > 0 OR day > 'Yesterday'
          NotGuaranteed | range, gte: 0 | SELECT if(day < 'now', id, 0) v FROM o
          NotGuaranteed | range, gte: 0 | SELECT id v FROM o JOIN d ON customer_id > 100
          NotGuaranteed | range, gte: 0 | SELECT day_id v FROM o LEFT JOIN d ON false
          NotGuaranteed | range, gte: 0 | SELECT id v, 1 w FROM o INTERSECT SELECT id, 2 FROM o
          NotGuaranteed | range, lte: 2020-01-01 | SELECT date('tomorrow') v
          NotGuaranteed | range, lte: 2020-01-01 | SELECT date('today') v FROM o WHERE date('epoch') < '2000'
          NotGuaranteed | range, gte: 0 | SELECT id v FROM o WHERE id BETWEEN -10 AND 100
          NotGuaranteed | range, gte: 0 | SELECT id v FROM o WHERE id IN (-1, 1)

          NotGuaranteed | range, gte: 0 | SELECT id + 1 v FROM o WHERE id > 0
          NotGuaranteed | range, gte: 0 | SELECT qty + 1 v FROM o
          NotGuaranteed | range, gte: 0 | SELECT abs(id) v FROM o
          NotGuaranteed | range, gte: 0 | SELECT int(id) v FROM o WHERE id > 0
          NotGuaranteed | range, gte: 0 | SELECT sum(id) v FROM o WHERE id > 0
          NotGuaranteed | range, gte: 0 | SELECT amount v FROM o WHERE amount >= 0
          NotGuaranteed | range, gte: 0 | SELECT customer_id - customer_id v FROM o
          NotGuaranteed | range, gte: 0 | SELECT v FROM (SELECT customer_id, customer_id - 10 v FROM o) WHERE customer_id > 10
          NotGuaranteed | range, lte: 50 | SELECT qty v FROM o
          NotGuaranteed | oneOf, values: [a] | SELECT v FROM (SELECT id, if(id > 0, 'a', 'b') v FROM o) WHERE id > 0
          NotGuaranteed | length, max: 2 | SELECT upper(substr(country, 1, 2)) v FROM o
          NotGuaranteed | fieldRange, gte: w | SELECT id + 1 v, id w FROM o
          NotGuaranteed | fieldRange, gt: w | SELECT id v, qty w FROM o
          NotGuaranteed | fieldRange, gte: w | SELECT x.id v, y.qty w FROM o x, o y
          NotGuaranteed | fieldRange, gte: w | SELECT amount v, amount w FROM o
          Violated | range, gte: 0 | SELECT id v FROM o WHERE NOT (id >= 0)
          Violated | range, gte: 0 | SELECT customer_id - 10 v FROM o
          Violated | range, gte: 0 | SELECT customer_id - 10 v FROM o WHERE customer_id > 5
          Violated | range, gte: 0 | SELECT 10 - customer_id v FROM o
          Violated | range, gte: 0 | SELECT -customer_id v FROM o
          Violated | range, gte: 0 | SELECT qty - 2 v FROM o
          Violated | range, gte: 0 | SELECT if(count(*) = 0, -1, 1) v FROM o WHERE customer_id < 0
          Violated | range, lte: 100 | SELECT customer_id * 1.5 v FROM o
          Violated | range, gte: 0 | SELECT coalesce(id, -1) v FROM o
          Violated | range, gte: 0 | SELECT id v FROM o UNION ALL SELECT -1
          Violated | range, gte: 0 | SELECT double('NaN') v
          Violated | oneOf, values: [low, high] | SELECT CASE WHEN amount > 6 THEN 'high' ELSE 'medium' END v FROM o
          Violated | length, max: 2 | SELECT md5(country) v FROM o
          Violated | pattern, regex: '@' | SELECT coalesce(email, 'none') v FROM c
          Violated | fieldRange, gte: w | SELECT -1L v, customer_id w FROM o
          NotStaticallyVerifiable | range, gte: 0 | SELECT mine(id) + 1 v FROM o
          NotStaticallyVerifiable | range, gte: 0 | SELECT customer_id v FROM hidden
          """)
  void gives(String verdict, String constraint, String query) {
    VerificationResult result = Checked.check(constrained(constraint), query, STATIC_DATA_QUALITY);

    assertThat(result.dataQuality())
        .extracting(entry -> entry.verdict().toString())
        .containsExactly(verdict);
    assertThat(Checked.types(result))
        .isEqualTo(
            verdict.equals("Violated") ? List.of(ViolationType.DATA_QUALITY_VIOLATION) : List.of());
  }

  @Test
  void knowsThatAnOverflowFailsInAnsiMode() {
    Checked.spark().conf().set("spark.sql.ansi.enabled", true);
    try {
      String query = "SELECT abs(id) + 1 v FROM o";
      assertThat(
              Checked.check(constrained("range, gte: 1"), query, STATIC_DATA_QUALITY).dataQuality())
          .extracting(DataQuality::verdict)
          .containsExactly(DataQuality.Verdict.GUARANTEED);
    } finally {
      Checked.spark().conf().set("spark.sql.ansi.enabled", false);
    }
  }

  @Test
  void provesNoConstraintUnlessAsked() {
    VerificationResult result = Checked.check(constrained("range, gte: 0"), "SELECT -1 v");
    assertThat(result.violations()).isEmpty();
    assertThat(result.dataQuality()).isEmpty();
  }

  @Test
  void leavesWhatIsUnprovedToTheGuard() {
    Contract contract =
        Checked.contract(
            "{name: v, type: long, nullable: false, constraints: [{type: range, lt: 0}]}", "");
    VerificationResult result =
        Checked.check(
            contract,
            "SELECT least(id, -1) + 0 * id v FROM o WHERE id > 0 OR id IS NULL",
            RUNTIME_DATA_QUALITY);

    assertThat(result.violations()).isEmpty();
    assertThat(result.dataQuality())
        .containsExactly(
            new DataQuality("v", DataQuality.NOT_NULL, DataQuality.Verdict.NOT_GUARANTEED, true),
            new DataQuality("v", "range(lt=0)", DataQuality.Verdict.GUARANTEED, false));
  }

  @Test
  void namesNoLiteralOfTheJob() {
    Violation violation =
        Checked.check(constrained("equals, value: a"), "SELECT 'hunter2' v", STATIC_DATA_QUALITY)
            .violations()
            .get(0);
    assertThat(violation.toString())
        .doesNotContain("hunter2")
        .contains("equals(a)", "contract.yaml:4");
  }

  private static Contract constrained(String constraint) {
    return Checked.contract(
        "{name: v, type: any, constraints: [{type: %s}]}, {name: w, type: any}"
            .formatted(constraint),
        PROMISES);
  }
}
