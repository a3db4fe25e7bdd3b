package com.invaract.sparkadapter.internal.plan;

import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.contract.DataType;
import com.invaract.contract.spi.Types;
import com.invaract.verification.Violation;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.List;
import org.apache.spark.sql.internal.SQLConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NullabilityTest {
  private static final Contract NOT_NULL =
      Checked.contract("{name: v, type: any, nullable: false}", "");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT coalesce(country, 'XX') v FROM o",
        "SELECT nvl(country, 'XX') v FROM o",
        "SELECT country v FROM o WHERE country IS NOT NULL",
        "SELECT upper(country) v FROM o WHERE country <> 'FR'",
        "SELECT country v FROM o WHERE country LIKE 'D%' OR length(country) > 3",
        "SELECT country v FROM o WHERE country IN ('DE', NULL)",
        "SELECT country v FROM o WHERE country <=> 'DE'",
        "SELECT country v FROM o WHERE NOT (country IS NULL OR id > 1)",
        "SELECT regexp_replace(trim(country), 'a', 'b') v FROM o WHERE country > ''",
        "SELECT date_add(day, 1) v FROM o WHERE day > '2020-01-01'",
        "SELECT customer_id v FROM o JOIN c USING (customer_id)",
        "SELECT c.customer_id v FROM o, c WHERE o.qty = c.customer_id",
        "SELECT id v FROM o SEMI JOIN d ON id = day_id",
        "SELECT id v FROM o WHERE id IN (SELECT day_id FROM d)",
        "SELECT id v FROM (SELECT * FROM o WHERE id > 0) LEFT JOIN c USING (customer_id)",
        "SELECT id v FROM o WHERE id > 0 UNION SELECT 1",
        "SELECT id v FROM o INTERSECT SELECT 1",
        "SELECT CASE WHEN id IS NULL THEN 0 ELSE id END v FROM o",
        "SELECT max(id) v FROM o WHERE id > 0 GROUP BY country",
        "SELECT sum(amount) v FROM o WHERE amount > 0 GROUP BY country",
        "SELECT count(id) v FROM o",
        "SELECT (SELECT count(*) FROM c WHERE c.customer_id = o.id) v FROM o",
        "SELECT sum(id) OVER (ORDER BY day) v FROM o WHERE id > 0",
        "SELECT lag(id, 1, 0) OVER (ORDER BY day) v FROM o WHERE id > 0",
        "SELECT row_number() OVER (ORDER BY day) v FROM o",
        "SELECT round(amount / 100, 2) v FROM o WHERE amount IS NOT NULL",
        "SELECT amount / qty v FROM o WHERE amount > 0 AND qty <> 0",
        "SELECT price * 2 v FROM o WHERE price > 0",
        "SELECT sha2(email, 256) v FROM c WHERE email IS NOT NULL",
        "SELECT explode(split(country, ',')) v FROM o",
        "SELECT who.name v FROM p WHERE who.name IS NOT NULL",
        "SELECT a + b v FROM (SELECT id a, qty b FROM o WHERE id + qty > 0)",
        "WITH kept AS (SELECT * FROM o WHERE id > 0) SELECT y.id v FROM kept x JOIN kept y ON x.qty = y.qty",
        "SELECT v FROM o, LATERAL (SELECT coalesce(id, 0) v)",
        "SELECT v FROM o UNPIVOT (v FOR k IN (id, customer_id))",
        "SELECT id v FROM range(3)",
        "SELECT CAST('today' AS date) v",
        "SELECT day v FROM o WHERE day <= 'today'",
        "SELECT * FROM VALUES (1), (2) AS inline(v)"
      })
  void proves(String query) {
    assertThat(Checked.check(NOT_NULL, query).violations()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT country v FROM o",
        "SELECT country v FROM o WHERE day <= 'today'",
        "SELECT country v FROM o WHERE timestamp(day) > try_cast(' now ' AS timestamp)",
        "SELECT country v FROM o WHERE id > 1 AND id < 0",
        "SELECT CAST('someday' AS date) v",
        "SELECT country v FROM o WHERE country IS NOT NULL OR id > 0",
        "SELECT country v FROM o WHERE NOT (country <=> 'DE')",
        "SELECT country v FROM o WHERE coalesce(country, '') = ''",
        "SELECT int(country) v FROM o WHERE country IS NOT NULL",
        "SELECT to_date(country) v FROM o WHERE country IS NOT NULL",
        "SELECT nullif(id, 1) v FROM o WHERE id > 0",
        "SELECT id / qty v FROM o WHERE id > 0 AND qty >= 0",
        "SELECT try_add(id, 1) v FROM o WHERE id > 0",
        "SELECT CAST(price AS decimal(3,2)) v FROM o WHERE price > 0",
        "SELECT name v FROM o LEFT JOIN (SELECT * FROM c WHERE name > '') USING (customer_id)",
        "SELECT id v FROM o LEFT JOIN d ON id = day_id",
        "SELECT id v FROM o JOIN d ON id <=> day_id",
        "SELECT id v FROM o ANTI JOIN d ON id = day_id",
        "SELECT id v FROM o WHERE id NOT IN (SELECT day_id FROM d)",
        "SELECT id v FROM o WHERE id > 0 UNION ALL SELECT id FROM o",
        "SELECT country v FROM o WHERE country IS NOT NULL GROUP BY ROLLUP (country)",
        "SELECT max(id) v FROM o WHERE id > 0",
        "SELECT max(id) FILTER (WHERE qty > 0) v FROM o WHERE id > 0 GROUP BY country",
        "SELECT stddev(id) v FROM o WHERE id > 0 GROUP BY country",
        "SELECT (SELECT 1 FROM c LIMIT 1) v",
        "SELECT lag(id) OVER (ORDER BY day) v FROM o WHERE id > 0",
        "SELECT sum(id) OVER (ORDER BY day ROWS BETWEEN 2 PRECEDING AND 1 PRECEDING) v FROM o WHERE id > 0",
        "SELECT CASE WHEN id > 0 THEN 1 WHEN id <= 0 THEN 2 END v FROM o",
        "SELECT explode_outer(split(country, ',')) v FROM o",
        "SELECT array(1, 2)[qty] v FROM o WHERE qty > 0",
        "SELECT who.name v FROM p WHERE who IS NOT NULL",
        "SELECT mine(id) v FROM o WHERE id > 0",
        "SELECT name v FROM hidden",
        "WITH kept AS (SELECT * FROM o WHERE id > 0) SELECT y.id v FROM kept x LEFT JOIN kept y ON x.qty = y.qty",
        "SELECT * FROM VALUES (1), (NULL) AS inline(v)"
      })
  void rejects(String query) {
    assertThat(Checked.types(Checked.check(NOT_NULL, query)))
        .containsExactly(OUTPUT_FIELD_NULLABILITY_MISMATCH);
  }

  @Test
  void aRangeFrameIsEmptyWhereItsEndOverflows() {
    String query =
        "SELECT max(k) OVER (ORDER BY k RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING) v"
            + " FROM VALUES (2147483647) AS inline(k)";
    SQLConf.withExistingConf(
        Checked.spark().sessionState().conf(),
        () -> {
          assertThat(Checked.spark().sql(query).first().isNullAt(0)).isTrue();
          rejects(query);
          return null;
        });
  }

  @Test
  void followsDropnaAndFillna() {
    var rows = Checked.spark().sql("SELECT amount v, country FROM o");
    for (var kept :
        List.of(rows.na().drop(), rows.na().fill(0.0), rows.na().drop(new String[] {"v"}))) {
      assertThat(
              Checked.check(NOT_NULL, Checked.logic(kept.queryExecution().analyzed())).violations())
          .isEmpty();
    }
    WritePlan some = Checked.logic(rows.na().drop("all").queryExecution().analyzed());
    assertThat(Checked.check(NOT_NULL, some).violations()).hasSize(1);
  }

  @Test
  void checksANestedFieldOnlyWhereItsParentIsThere() {
    Contract contract =
        Checked.contract(
            "{name: v, type: any, properties: [{name: a, type: long, nullable: false}]}", "");
    assertThat(
            Checked.check(contract, "SELECT if(id > 0, struct(id a), NULL) v FROM o").violations())
        .isEmpty();
    assertThat(
            Checked.check(contract, "SELECT collect_list(struct(id a)) v FROM o WHERE id > 0")
                .violations())
        .isEmpty();
    assertThat(
            Checked.check(contract, "SELECT array(struct(1L a), struct(id a)) v FROM o")
                .violations())
        .extracting(Violation::column)
        .containsExactly("v.a");
  }

  @Test
  void takesAnAddedColumnAsNullAndAnExistingOneAsDeclared() {
    List<DataType.Member> v = List.of(new DataType.Member("v", Types.LONG, true));
    assertThat(Checked.check(NOT_NULL, PlanTranslator.unchanged(v, List.of())).violations())
        .isEmpty();
    assertThat(Checked.check(NOT_NULL, PlanTranslator.unchanged(List.of(), v)).violations())
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"array(1, 2)[qty]", "element_at(array(1, 2), qty)"})
  void aNullIndexGivesNullInAnsiModeToo(String value) {
    Checked.spark().conf().set("spark.sql.ansi.enabled", true);
    SQLConf.withExistingConf(
        Checked.spark().sessionState().conf(),
        () -> {
          try {
            assertThat(
                    Checked.check(NOT_NULL, "SELECT " + value + " v FROM o WHERE qty IS NOT NULL")
                        .passed())
                .isTrue();
            rejects("SELECT " + value + " v FROM o");
            return null;
          } finally {
            Checked.spark().conf().set("spark.sql.ansi.enabled", false);
          }
        });
  }
}
