package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.verification.ViolationType.OUTPUT_FIELD_NULLABILITY_MISMATCH;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.SinceSpark;
import java.util.stream.Stream;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The side doors that only Spark 4 has. */
@SinceSpark("4.0")
class Spark4SideDoorsTest {
  private static final String WRITE_X =
      "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT x v;END";

  // Iceberg's parser can't read the parameters of a SQL function.
  @RegisterExtension final Job job = new Job().interpreted().withIceberg(false);

  @TestFactory
  Stream<DynamicTest> variablesAndXmlCarryTags() {
    underTheRule().passes("DECLARE a string; DECLARE b string");
    return Cases.of(
        """
        RULE_SENSITIVE_FLOW_VIOLATION | SET VAR (a, b) = (SELECT max(email), max(name) FROM src.customers) | a v
        passes | SELECT 1 | concat(b, sha2(a, 256)) v
        RULE_SENSITIVE_FLOW_VIOLATION | DECLARE c DEFAULT upper(a) | c v
        passes | SET VAR a = 'x' | a v
        RULE_SENSITIVE_FLOW_VIOLATION | EXECUTE IMMEDIATE 'SELECT max(email) FROM src.customers' INTO b | b v
        RULE_SENSITIVE_FLOW_VIOLATION | CREATE TEMPORARY VIEW x (id long, _corrupt_record string) USING xml OPTIONS (path '$IN/customers', rowTag 'r') | _corrupt_record v FROM x
        RULE_SENSITIVE_FLOW_VIOLATION | CREATE TEMPORARY VIEW j USING json OPTIONS (path '$IN/customers', singleVariantColumn 'v') | v FROM j
        """,
        row ->
            Cases.expect(
                job.passes(row.get(1)),
                row.get(0),
                "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT " + row.get(2)));
  }

  @TestFactory
  Stream<DynamicTest> aSqlFunctionCarriesTheTagsOfItsBodyAndItsArguments() {
    underTheRule()
        .passes(
            """
            CREATE TEMPORARY FUNCTION everyone() RETURNS TABLE (n string, e string) RETURN SELECT name, email FROM src.customers;
            CREATE TEMPORARY FUNCTION pair(a string, b string) RETURNS TABLE (x string, y string) RETURN SELECT upper(a), b;
            CREATE TEMPORARY FUNCTION loud(a string) RETURNS string RETURN upper(a)""");
    return Cases.of(
        """
        passes | n v FROM everyone()
        RULE_SENSITIVE_FLOW_VIOLATION | e v FROM everyone()
        passes | y v FROM src.customers, LATERAL pair(email, name)
        RULE_SENSITIVE_FLOW_VIOLATION | x v FROM src.customers, LATERAL pair(email, name)
        RULE_SENSITIVE_FLOW_VIOLATION | x v FROM pair((SELECT max(email) FROM src.customers), 'b')
        RULE_SENSITIVE_FLOW_VIOLATION | (SELECT max(x) FROM pair(email, name)) v FROM src.customers
        RULE_SENSITIVE_FLOW_VIOLATION | q.y v FROM everyone() c, LATERAL pair(c.e, c.n) p, LATERAL pair(p.y, p.x) q
        passes | loud(name) v FROM src.customers
        RULE_SENSITIVE_FLOW_VIOLATION | loud(email) v FROM src.customers
        """,
        row ->
            Cases.expect(
                job,
                row.get(0),
                "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT " + row.get(1)));
  }

  @Test
  @Tag("core")
  void aFilterInsideATableFunctionProvesAColumnNotNull() {
    String write = "INSERT OVERWRITE DIRECTORY '$OUT' USING parquet SELECT ";
    job.under(out("v string!"))
        .passes(
            """
            CREATE TEMPORARY FUNCTION known(least long) RETURNS TABLE (v string, amount double)
            RETURN SELECT country, amount FROM src.orders WHERE country IS NOT NULL AND id >= least""");

    job.rejects(write + "string(amount) v FROM known(1)", OUTPUT_FIELD_NULLABILITY_MISMATCH);
    job.rejects(
        write + "v FROM src.orders o LEFT JOIN LATERAL known(o.id)",
        OUTPUT_FIELD_NULLABILITY_MISMATCH);
    assertThat(job.passes(write + "v FROM known(2)").rows("SELECT * FROM parquet.`$OUT`"))
        .containsExactly(RowFactory.create("FR"));
  }

  @Test
  @Tag("core")
  void theValuesOfALoopAreOfUnknownOrigin() {
    String loop =
        "BEGIN DECLARE x string;FOR r AS SELECT email FROM src.customers DO SET x = %s;END FOR;";
    underTheRule().rejects(loop.formatted("r.email") + WRITE_X, UNVERIFIABLE_WRITE);
    job.passes(loop.formatted("'a'") + WRITE_X);
  }

  @Test
  @Tag("core")
  @SinceSpark("4.2")
  void theValuesOfACursorAreOfUnknownOrigin() {
    underTheRule()
        .set("spark.sql.scripting.cursorEnabled", "true")
        .rejects(
            "BEGIN DECLARE x string;DECLARE c CURSOR FOR SELECT email FROM src.customers;OPEN c;FETCH c INTO x;"
                + WRITE_X,
            UNVERIFIABLE_WRITE);
  }

  private Job underTheRule() {
    return job.set("spark.sql.scripting.enabled", "true")
        .under(
            input("customers", "$IN/customers", "email string? {sensitivityTags: [pii]}"),
            out("v any", "derivedFrom: []"),
            "rules: [{type: forbid_sensitive_flow, tags: [pii], allowVia: [sha2]}]");
  }
}
