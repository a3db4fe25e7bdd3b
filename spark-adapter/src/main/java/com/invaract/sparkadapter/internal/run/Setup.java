package com.invaract.sparkadapter.internal.run;

import com.invaract.contract.Contract;
import com.invaract.verification.VerificationOptions;
import com.invaract.verification.notification.NotificationSink;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What the code that installs Invaract gives it, beside the settings.
 *
 * @param contract null to read the one that the settings name
 * @param sink null to build the one that the settings name, if any
 * @param checkRuleOnly whether the check rule was injected by itself, without the rules that
 *     rewrite plans
 * @param onDraft null unless the code itself asks for a dry run
 */
public record Setup(
    @Nullable Contract contract,
    VerificationOptions options,
    @Nullable NotificationSink sink,
    boolean checkRuleOnly,
    @Nullable Consumer<Contract> onDraft) {

  public static final Setup FROM_SETTINGS =
      new Setup(null, VerificationOptions.defaults(), null, false);

  public Setup(
      @Nullable Contract contract,
      VerificationOptions options,
      @Nullable NotificationSink sink,
      boolean checkRuleOnly) {
    this(contract, options, sink, checkRuleOnly, null);
  }
}
