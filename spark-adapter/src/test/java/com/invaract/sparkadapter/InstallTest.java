package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static com.invaract.verification.ViolationType.MISSING_OUTPUT_FIELD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.invaract.contract.Contract;
import com.invaract.contract.ContractParser;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.Violation;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Installing in code. */
class InstallTest {
  @RegisterExtension final Job job = new Job().interpreted();

  @Test
  void childSessionsAreHeldTooWhateverTheySet() {
    SparkSession spark =
        job.session(extensions -> ContractEnforcementRule.install(extensions, contract()));
    SparkSession child = spark.newSession();
    child.sql("SET spark.invaract.onViolation=warn");

    assertThat(
            Job.rejection(catchThrowable(() -> child.range(1).toDF("key").write().json(job.out())))
                .result()
                .violations())
        .extracting(Violation::type)
        .containsExactly(MISSING_OUTPUT_FIELD);
    assertThat(Path.of(job.out())).doesNotExist();
    child.range(1).write().json(job.out());
  }

  @Test
  void theCheckRuleAloneTakesOptions() {
    SparkSession spark = alone(VerificationOptions.Check.REJECT_UNDECLARED_INPUTS);

    assertThat(
            Job.rejection(catchThrowable(() -> spark.table("src.orders").write().json(job.out()))))
        .hasMessageContaining("[UNDECLARED_INPUT]");
    spark.range(1).write().json(job.out());
  }

  @Test
  void theCheckRuleAloneRefusesToPretendThatItGuards() {
    assertThat(
            Job.rejection(
                catchThrowable(
                    () -> alone(VerificationOptions.Check.RUNTIME_DATA_QUALITY).range(1))))
        .hasMessageContaining("[UNSUPPORTED_CONTRACT_FEATURE]");
  }

  private SparkSession alone(VerificationOptions.Check option) {
    return job.session(
        extensions ->
            extensions.injectCheckRule(
                ContractEnforcementRule.forContract(
                    contract(), VerificationOptions.defaults().with(option))));
  }

  private Contract contract() {
    return ContractParser.parse(job.fill(Contracts.of(out("id long"))), "contract.yaml");
  }
}
