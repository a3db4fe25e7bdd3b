/** The sink that publishes events to a Kafka topic. */
@NullMarked
package com.invaract.verification.notification.kafka;

import org.jspecify.annotations.NullMarked;
