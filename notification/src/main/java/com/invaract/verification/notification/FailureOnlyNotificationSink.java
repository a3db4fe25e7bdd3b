package com.invaract.verification.notification;

import java.util.Map;

/** Passes on only failed checks and job summaries. */
public final class FailureOnlyNotificationSink implements NotificationSink {
  private final NotificationSink delegate;

  public FailureOnlyNotificationSink(NotificationSink delegate) {
    this.delegate = delegate;
  }

  @Override
  public void configure(Map<String, String> properties) {
    delegate.configure(properties);
  }

  @Override
  public void publish(NotificationEvent event) {
    if (event instanceof JobSummaryEvent
        || (event instanceof ContractValidationEvent check
            && check.status() == ContractValidationEvent.Status.FAILED)) {
      delegate.publish(event);
    }
  }

  @Override
  public void flush(long timeoutMs) {
    delegate.flush(timeoutMs);
  }
}
