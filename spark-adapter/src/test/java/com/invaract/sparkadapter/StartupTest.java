package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.sparkadapter.testing.Contracts.output;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.enforcement.spi.Settings;
import com.invaract.sparkadapter.testing.Cases;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.ViolationType;
import com.invaract.verification.notification.NotificationEvent;
import com.invaract.verification.notification.testing.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What can't be used stops the job before its first statement, and is named. */
class StartupTest {
  @RegisterExtension final Job job = new Job();

  @TestFactory
  Stream<DynamicTest> settings() {
    return Cases.of(
        """
   contarct | x | did you mean spark.invaract.contract?
   onViolation | wran | did you mean warn?
   staticDataQuality | yes | must be true or false
   spark.invarcat.contract | x | settings start with spark.invaract.
   contract | | set spark.invaract.contract
   contract | $D/none.yaml | none.yaml
   locationMap | $D/none.properties | none.properties
   orgPolicy | $D/none.yaml | none.yaml
   scratch | ${unset}/tmp | spark.invaract.var.unset
   """,
        row ->
            assertThatThrownBy(new Job().under(out("id long")).set(row.get(0), row.get(1))::spark)
                .hasMessageContaining(row.get(2)));
  }

  @Test
  void aDirectoryWithoutTheContractDiffersFromNoDirectory() {
    job.file("other.yaml", "");
    job.set("contractDir", "file:$D/none").set("onMissingContract", "off");
    assertThatThrownBy(job::spark).hasMessageContaining("none, which is not a directory");

    job.set("contractDir", "file:$D").passes("CREATE TABLE t USING parquet AS SELECT 1 id");
    assertThat(job.rows("SELECT * FROM t")).hasSize(1);
    assertThat(job.end().events(NotificationEvent.class)).isEmpty();
  }

  @Test
  void aContractThatIsEmptyMalformedOrTooLarge() {
    for (String text : List.of("", "id: [", "#".repeat(17 << 20))) {
      job.set("contract", job.file("bad.yaml", text));
      assertThat(Job.rejection(catchThrowable(job::spark)))
          .hasMessageContaining("[INVALID_CONTRACT]")
          .hasMessageContaining("bad.yaml");
    }
  }

  @Test
  void everyUnsetVariableAndReferenceIsNamedWithItsLine() {
    job.under(output("a", "${lake}/a", "id long"), output("b", "ref://b", "id long"));

    assertThatThrownBy(job::spark)
        .hasMessageContainingAll(
            "spark.invaract.var.lake",
            "contract.yaml:5",
            "spark.invaract.locationMap",
            "contract.yaml:10");
  }

  @Test
  void theDocsListEverySettingAndEveryFinding() throws IOException {
    assertThat(Files.readString(Checkout.file("docs/settings.md")))
        .contains(Settings.KEYS.stream().map(key -> "`" + key + "`").toList());
    assertThat(Files.readString(Checkout.file("docs/violations.md")))
        .contains(Stream.of(ViolationType.values()).map(type -> "`" + type + "`").toList());
  }
}
