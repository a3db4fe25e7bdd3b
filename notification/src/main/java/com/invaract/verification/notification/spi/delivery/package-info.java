/** Loads sinks, and queues their events. Any release may change it. */
@NullMarked
package com.invaract.verification.notification.spi.delivery;

import org.jspecify.annotations.NullMarked;
