package com.invaract.enforcement.spi;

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
 * @param onDraft null unless the code itself asks for a dry run
 */
public record RunSetup(
    @Nullable Contract contract,
    VerificationOptions options,
    @Nullable NotificationSink sink,
    @Nullable Consumer<Contract> onDraft) {
  public static RunSetup fromSettings(@Nullable NotificationSink sink) {
    return new RunSetup(null, VerificationOptions.defaults(), sink, null);
  }
}
