package com.invaract.sparkadapter.testing;

import static com.invaract.sparkadapter.testing.Contracts.ORDERS;
import static com.invaract.sparkadapter.testing.Contracts.in;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixtures reach every technology, and {@link Job#state} sees a write to each. */
class JobTest {
  @RegisterExtension final Job job = new Job();

  @ParameterizedTest
  @CsvSource({
    "t, USING parquet, $DB.t",
    "t, STORED AS ORC, $DB.t",
    "t, USING delta, $DB.t",
    "ice.$DB.t, USING iceberg, ice.$DB.t",
    "h2.PUBLIC.t, '', $JDBC/PUBLIC.t"
  })
  void rejectsAndThenPasses(String table, String using, String location) {
    job.under(in("orders"), output("result", location, ORDERS));
    String create = "CREATE TABLE " + table + " " + using + " AS SELECT %s FROM src.orders";
    job.rejects(create.formatted("id"), MISSING_OUTPUT_FIELD);
    var before = job.state();

    job.passes(create.formatted("*"));

    assertThat(job.rows("SELECT * FROM " + table)).hasSize(3);
    assertThat(job.state()).isNotEqualTo(before);
  }
}
