package com.invaract.sparkadapter.internal.plan;

import static com.invaract.verification.VerificationOptions.Check.ROLE_CONSISTENCY;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.contract.Contract;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.VerificationResult;
import com.invaract.verification.Violation;
import com.invaract.verification.ViolationType;
import com.invaract.verification.spi.plan.WritePlan;
import java.util.List;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlowTest {
  private static final String NO_PII =
      """
      inputs:
      - {name: customers, location: c, schema: {fields: [{name: email, type: string, sensitivityTags: [pii]}]}}
      - name: people
        location: p
        schema:
          fields:
          - {name: who, type: struct, properties: [{name: email, type: string, sensitivityTags: [PII]}]}
          - {name: kin, type: array, properties: [{name: email, type: string, sensitivityTags: [pii]}]}
      rules: [{type: forbid_sensitive_flow, tags: [pii], allowVia: [SHA2, mask, sha, tokenize]}]
      """;
  private static final Contract UNTAGGED = Checked.contract("{name: v, type: any}", NO_PII);

  @RegisterExtension final Job job = new Job();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT name v FROM c WHERE email LIKE '%.com' ORDER BY email",
        "SELECT sha2(lower(email), 256) v FROM c",
        "SELECT mask(email) v, sha1(email) w, tokenize(email) x FROM c",
        "SELECT string(count(DISTINCT email)) v FROM c",
        "SELECT max(name) v FROM c GROUP BY email",
        "SELECT rank() OVER (PARTITION BY name ORDER BY email) v FROM c",
        "SELECT country v FROM o JOIN c ON country = email",
        "SELECT name v FROM c EXCEPT SELECT email FROM c",
        "SELECT s.name v FROM (SELECT struct(*) s FROM c)",
        "SELECT who.name v, kin.name w, kin[0].name x FROM p",
        "SELECT one.name v FROM (SELECT explode(kin) one FROM p)",
        "SELECT name v FROM (SELECT inline(kin) FROM p)",
        "SELECT transform(kin, one -> struct(one.name, sha2(one.email, 256))) v FROM p",
        "SELECT sha2(name, 256) v, 1 w FROM hidden"
      })
  void passes(String query) {
    assertThat(Checked.check(UNTAGGED, query).violations()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT email v FROM c",
        "SELECT concat(sha2(email, 256), email) v FROM c",
        "SELECT md5(email) v FROM c",
        "SELECT to_json(struct(*)) v FROM c",
        "SELECT if(email LIKE 'a%', 1, 0) v FROM c",
        "SELECT name v FROM c UNION SELECT email FROM c",
        "SELECT (SELECT max(email) FROM c WHERE c.customer_id = o.customer_id) v FROM o",
        "SELECT v FROM c, LATERAL (SELECT upper(email) v)",
        "SELECT name v, explode(split(email, '@')) part FROM c",
        "SELECT lag(email) OVER (ORDER BY name) v FROM c",
        "SELECT a v FROM c PIVOT (max(email) FOR name IN ('a' a))",
        "SELECT v FROM c UNPIVOT (v FOR k IN (name, email))",
        "SELECT aggregate(array(1), '', (all, one) -> concat(all, email)) v FROM c",
        "SELECT transform(kin, one -> one.email) v FROM p",
        "SELECT filter(kin, one -> one.name = 'a') v FROM p",
        "SELECT CAST(who AS struct<email:string, name:string>).name v FROM p",
        "SELECT map('k', who).k.email v FROM p",
        "SELECT mine(length(email)) v FROM c",
        "SELECT who v FROM p"
      })
  void rejects(String query) {
    VerificationResult result = Checked.check(UNTAGGED, query);
    assertThat(Checked.types(result)).containsExactly(ViolationType.RULE_SENSITIVE_FLOW_VIOLATION);
    assertThat(result.violations().get(0).message()).contains("email");
  }

  @Test
  void showsThePathWithoutTheJobsLiterals() {
    String query =
        "SELECT upper(contact) v FROM (SELECT * FROM (SELECT concat(email, 'hunter2') FROM c) AS t1(contact))";
    Violation violation = Checked.check(UNTAGGED, query).violations().get(0);
    assertThat(violation.actual()).isEqualTo("customers.email -> contact -> v");
    assertThat(violation.toString()).doesNotContain("hunter2");
  }

  @Test
  void letsAValueIntoAFieldThatCarriesItsTag() {
    Contract tagged =
        Checked.contract(
            "{name: v, type: any, sensitivityTags: [pii]}, "
                + "{name: s, type: struct, properties: [{name: a, type: string, sensitivityTags: [pii]}]}",
            NO_PII);
    assertThat(
            Checked.check(tagged, "SELECT email v, struct(email a, name b) s FROM c").violations())
        .isEmpty();
    assertThat(Checked.check(tagged, "SELECT email v FROM hidden").violations()).isEmpty();
    assertThat(Checked.check(tagged, "SELECT struct(name a, email b) s FROM c").violations())
        .extracting(Violation::column)
        .containsExactly("s.b");
  }

  @Test
  void followsATaggedOutputThatIsReadBack() {
    job.under(
        Contracts.output("contacts", "src.customers", "email string {sensitivityTags: [pii]}"),
        Contracts.out("v string"),
        "rules: [{type: forbid_sensitive_flow, tags: [pii]}]");
    job.rejects(
        spark -> spark.sql("SELECT email v FROM src.customers").write().parquet(job.out()),
        ViolationType.RULE_SENSITIVE_FLOW_VIOLATION);
    job.passes(spark -> spark.sql("SELECT name v FROM src.customers").write().parquet(job.out()));
  }

  @Test
  void refusesWhatComesFromAnOpaqueStep() {
    var typed =
        Checked.spark().table("c").map((MapFunction<Row, String>) row -> "", Encoders.STRING());
    for (WritePlan logic :
        List.of(
            Checked.logic("SELECT name v FROM hidden"),
            Checked.logic(typed.queryExecution().analyzed()))) {
      assertThat(Checked.types(Checked.check(UNTAGGED, logic)))
          .containsExactly(ViolationType.UNVERIFIABLE_WRITE);
    }
  }

  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Conforms | Conforms | SELECT o.* FROM o JOIN d ON id = day_id WHERE open
          Conforms | Conforms | SELECT id FROM o WHERE id > (SELECT max(day_id) FROM d)
          Conforms | Contradicts | SELECT id + day_id n FROM o JOIN d ON id = day_id
          Conforms | Contradicts | SELECT id, (SELECT max(day_id) FROM d) n FROM o
          Conforms | CannotDetermine | SELECT id FROM o
          CannotDetermine | CannotDetermine | SELECT name FROM hidden JOIN d ON customer_id = day_id
          """)
  void judgesRoles(String source, String control, String query) {
    Contract contract =
        Checked.contract(
            "{name: id, type: long}",
            """
            inputs:
            - {name: orders, location: o, type: SOURCE, schema: {fields: [{name: id, type: long}]}}
            - {name: calendar, location: d, type: CONTROL, schema: {fields: [{name: day_id, type: long}]}}
            - {name: untyped, location: c, schema: {fields: [{name: name, type: string}]}}
            """);
    VerificationResult result = Checked.check(contract, query, ROLE_CONSISTENCY);

    assertThat(result.roleConformance())
        .extracting(role -> role.verdict().toString())
        .containsExactly(source, control);
    assertThat(result.violations())
        .extracting(Violation::location)
        .isEqualTo(control.equals("Contradicts") ? List.of("d") : List.of());
    assertThat(Checked.check(contract, query).roleConformance()).isEmpty();
  }
}
