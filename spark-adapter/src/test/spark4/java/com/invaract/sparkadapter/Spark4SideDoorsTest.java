package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.verification.ViolationType.UNVERIFIABLE_WRITE;

import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.sparkadapter.testing.SinceSpark;
import java.util.stream.Stream;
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

  @RegisterExtension final Job job = new Job().interpreted();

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
