package com.invaract.sparkadapter.internal.statement;

import com.invaract.verification.internal.facts.DatasetRef;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;

/** What one command does to stored data. */
public sealed interface Effect permits Change, Effect.Harmless, Effect.Refused {
  Effect NONE = new Harmless();

  /** Leaves every dataset's rows and columns as they are. */
  record Harmless() implements Effect {}

  /**
   * May change data in a way that can't be checked.
   *
   * @param reason completes a sentence that starts with the command's name
   * @param target what it changes, where that is known
   */
  record Refused(String command, String reason, String remediation, @Nullable DatasetRef target)
      implements Effect {
    public static Refused of(LogicalPlan command, String reason, String remediation) {
      return new Refused(command.nodeName(), reason, remediation, null);
    }

    public Refused on(DatasetRef target) {
      return new Refused(command, reason, remediation, target);
    }
  }
}
