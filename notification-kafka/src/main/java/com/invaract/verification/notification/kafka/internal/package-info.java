/** What the relocated kafka-clients calls. It is no API. */
@NullMarked
package com.invaract.verification.notification.kafka.internal;

import org.jspecify.annotations.NullMarked;
