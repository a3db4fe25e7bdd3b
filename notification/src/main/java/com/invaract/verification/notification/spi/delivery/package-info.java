/** Loads sinks, and queues their events. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.notification.spi.delivery;

import org.jspecify.annotations.NullMarked;
