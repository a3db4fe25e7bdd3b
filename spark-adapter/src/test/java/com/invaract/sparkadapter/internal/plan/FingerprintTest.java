package com.invaract.sparkadapter.internal.plan;

import static com.invaract.verification.VerificationOptions.Check.COMPUTE_FINGERPRINT;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.verification.Fingerprints;
import com.invaract.verification.VerificationOptions.Check;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FingerprintTest {
  private static final Contract ANY = Checked.contract("{name: id, type: long}", "");

  /** Users store these. A change here needs a new version of the hash. */
  @ParameterizedTest(name = "{1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          562a725ccbd9815df47bcfb22299b2983bdcf932a09a6f6cfb4865b0bb335396 | SELECT id, id + 1 n FROM o WHERE country = 'DE'
          bce2f77db08b6c9b7f1b5641bd2b57d6bd72a6301aac62a3d2daa49387e56311 | SELECT country, sum(price) n FROM o JOIN c USING (customer_id) GROUP BY country
          57d1b29bcfdbae302ef56d03875c678a0e879c43618d6e1955389f8862d575b0 | SELECT CASE WHEN amount > 0.5 THEN upper(country) END n FROM o UNION SELECT name FROM c
          c70395812aae449375154e793a5b5bf282b654f0c2f041b4bf786cdfa96db5ab | SELECT rank() OVER (PARTITION BY country ORDER BY day DESC) n, (SELECT max(day_id) FROM d) m FROM o
          """)
  void staysAsStored(String overall, String query) {
    assertThat(of(query).overall()).isEqualTo(new Fingerprints.Hash(1, "SHA-256", overall));
  }

  @Test
  void hashesASpecialDateAsTheNullThatItIsUntilItIsOptimized() {
    assertThat(of("SELECT id FROM o WHERE day <= 'today'"))
        .isEqualTo(of("SELECT id FROM o WHERE day <= CAST(NULL AS date)"));
  }

  @Test
  void storesEachPartAsItWas() {
    Fingerprints prints = of("SELECT id + 1 n FROM o");
    Fingerprints.Output n = prints.outputs().get("n");
    assertThat(List.of(prints.inputs().get("o#0"), n.expression(), n.lineage(), n.combined()))
        .extracting(Fingerprints.Hash::value)
        .containsExactly(
            "31b80d3dcb9df617e88398eac91c15acc4ead28e2bb01ca4bb38118964ea336e",
            "cc3b16b3c994d24174299e1e4ec7537d36faaa6cb391d29909a0b5145eebe93b",
            "5e87e4032eda3124d9e9b56bd7d10fee9e58c37de5c740588aaf0c3401a5d5e8",
            "b794732297693cd1a99c4ef36ed7eb49326145ce8a7cacb3ee78d3e7ca88c32a");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT a1.id + 1 n FROM o a1 | SELECT b1.ID + 1 n FROM o b1
          SELECT id + 1 n FROM o | WITH t1 AS (SELECT id x FROM o) SELECT y n FROM (SELECT x + 1 y FROM t1)
          SELECT id n FROM o WHERE id > 1 | SELECT /*+ REPARTITION(3) */ id n FROM o WHERE 1 < id
          SELECT substr(country, 1, 2) n FROM o | SELECT substring(country, 1, 2) n FROM o
          SELECT transform(kin, x -> x.name) n FROM p | SELECT transform(kin, y -> y.name) n FROM p
          SELECT rand() n, uuid() m FROM o TABLESAMPLE (5 PERCENT) | SELECT rand() n, uuid() m FROM o TABLESAMPLE (5 PERCENT)
          SELECT x1.id, y1.qty FROM o x1 JOIN o y1 USING (day) | WITH t1 AS (SELECT * FROM o) SELECT x1.id, y1.qty FROM t1 x1 JOIN t1 y1 USING (day)
          """)
  void ignoresSpelling(String query, String respelled) {
    assertThat(of(respelled)).isEqualTo(of(query));
  }

  @ParameterizedTest(name = "{0} and {1}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          x1.id + 1 | x1.id + 2
          x1.id + 1 | x1.id - 1
          x1.id + 1 | try_add(x1.id, 1)
          x1.id | y1.id
          int(x1.id) | string(x1.id)
          x1.country LIKE 'a' | x1.country LIKE 'a' ESCAPE '!'
          x1.country = 'a' | x1.country = 'A'
          named_struct('a', x1.id) | named_struct('b', x1.id)
          to_json(struct(x1.day), map('dateFormat', 'y')) | to_json(struct(x1.day), map('dateFormat', 'M'))
          first(x1.id) OVER (ORDER BY x1.day) | first(x1.id, true) OVER (ORDER BY x1.day)
          sum(x1.id) OVER (ORDER BY x1.day) | sum(x1.id) OVER (ORDER BY x1.day DESC)
          sum(x1.id) OVER (PARTITION BY x1.day) | sum(x1.id) OVER (PARTITION BY x1.qty)
          (SELECT max(day_id) FROM d WHERE open) | (SELECT max(day_id) FROM d)
          """)
  void changesWithOneColumnsLogicAndLeavesTheOthers(String before, String after) {
    String query = "SELECT x1.qty * 2 kept, %s n FROM o x1 JOIN o y1 ON x1.qty = y1.qty";
    Fingerprints first = of(query.formatted(before));
    Fingerprints second = of(query.formatted(after));

    assertThat(second.outputs().get("kept")).isEqualTo(first.outputs().get("kept"));
    assertThat(second.outputs().get("n").expression())
        .isNotEqualTo(first.outputs().get("n").expression());
    assertThat(second.overall()).isNotEqualTo(first.overall());
  }

  @Test
  void putsAFilterInTheOverallHashAlone() {
    Fingerprints first = of("SELECT id FROM o WHERE qty > 1");
    Fingerprints second = of("SELECT id FROM o WHERE qty > 2");
    assertThat(second.outputs()).isEqualTo(first.outputs());
    assertThat(second.overall()).isNotEqualTo(first.overall());
  }

  @Test
  void countsEachReadAndMarksWhatVariesByRun() {
    Fingerprints prints =
        of(
            "SELECT r + 1 r, current_date() today, x1.id FROM (SELECT rand() r, id FROM o) x1, o y1, c");
    assertThat(prints.inputs()).containsOnlyKeys("o#0", "o#1", "c#0");
    assertThat(prints.outputs().values())
        .extracting(Fingerprints.Output::nonDeterministic)
        .containsExactly(true, true, false);
    assertThat(prints.rowMutation()).isNull();
  }

  private static Fingerprints of(String query) {
    return Checked.check(ANY, query, COMPUTE_FINGERPRINT).fingerprints();
  }

  @Test
  void shorthandsHaveTheSameFingerprintInEveryAnalysis() {
    String query = "SELECT nullif(id, 3) id FROM o WHERE qty BETWEEN 1 AND 2";
    Contract contract = Checked.contract("{name: id, type: long}", "");

    assertThat(Checked.check(contract, query, Check.COMPUTE_FINGERPRINT).fingerprints())
        .isEqualTo(
            Checked.check(
                    contract,
                    query.replace("BETWEEN 1 AND 2", ">= 1 AND qty <= 2"),
                    Check.COMPUTE_FINGERPRINT)
                .fingerprints());
  }
}
