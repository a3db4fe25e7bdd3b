package com.invaract.sparkadapter.internal.connector;

import static com.invaract.sparkadapter.testing.Contracts.input;
import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static com.invaract.verification.ViolationType.MISSING_INPUT;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static com.invaract.verification.ViolationType.OUTPUT_LOCATION_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.testing.DeltaOverV1Catalog;
import com.invaract.sparkadapter.testing.Job;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Delta tables that a catalog other than the session's hands out under its own name. */
class UnityCatalogTest {
  private static final String CATALOG =
      "catalog: {required: true, technology: delta, location: 'https://unity.example.com'}";

  @RegisterExtension
  final Job job =
      new Job()
          .interpreted()
          .set("spark.sql.catalog.lake", DeltaOverV1Catalog.class.getName())
          .set("spark.sql.catalog.lake.uri", "https://unity.example.com");

  @Test
  void aTableIsCreatedChangedAndReadUnderTheCatalogsName() {
    String create = "CREATE TABLE lake.$DB.t USING delta AS SELECT 1L id";
    String insert = "INSERT INTO lake.$DB.t SELECT 2L";
    String merge =
        "MERGE INTO lake.$DB.t t USING (SELECT 3L id) s ON t.id = s.id WHEN NOT MATCHED THEN INSERT *";
    String read = "INSERT OVERWRITE DIRECTORY '$OUT' USING json SELECT id FROM lake.$DB.t";

    job.under(output("t", "lake.$DB.t", "tier string")).rejects(create, MISSING_OUTPUT_FIELD);
    job.under(output("t", "lake.$DB.t", "id long", CATALOG))
        .passes(create)
        .passes(insert)
        .passes(merge);
    job.under(output("t", "spark_catalog.$DB.t", "id long"));
    for (String write : List.of(insert, merge, "DELETE FROM lake.$DB.t WHERE id = 1")) {
      job.rejects(write, OUTPUT_LOCATION_MISMATCH);
    }

    job.under(input("t", "spark_catalog.$DB.t", "id long"), out("id long"))
        .rejects(read, MISSING_INPUT);
    job.under(input("t", "lake.$DB.t", "id long", CATALOG), out("id long")).passes(read);
    assertThat(job.rows("SELECT id FROM json.`$OUT` ORDER BY id")).hasToString("[[1], [2], [3]]");
  }
}
