package com.invaract.sparkadapter;

import static com.invaract.sparkadapter.testing.Contracts.out;
import static org.assertj.core.api.Assertions.assertThat;

import com.invaract.sparkadapter.internal.plan.CustomRuleTest;
import com.invaract.sparkadapter.testing.Contracts;
import com.invaract.sparkadapter.testing.Job;
import com.invaract.verification.notification.ContractValidationEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class InternalErrorTest {
  @RegisterExtension final Job job = new Job();

  @Test
  void inWarnModeTheWriteRunsAndOnlyTheOtherOutputIsMissing() {
    // The rule throws, because the write has no column v.
    job.under(
            out("id long"),
            Contracts.output("skipped", "$D/skipped", "id long"),
            "rules: [{type: broken, columns: [v]}]",
            "customRuleTypes: {broken: '" + CustomRuleTest.NoConstants.class.getName() + "'}")
        .set("onViolation", "warn");

    job.spark().range(3).write().json(job.out());
    job.end();

    assertThat(job.events(ContractValidationEvent.class))
        .flatExtracting(event -> event.result().violations())
        .satisfiesExactly(
            error -> assertThat(error.message()).startsWith("Invaract failed with"),
            missing -> assertThat(missing.message()).startsWith("output 'skipped'"));
    assertThat(job.rows("SELECT * FROM json.`$OUT`")).hasSize(3);
  }
}
