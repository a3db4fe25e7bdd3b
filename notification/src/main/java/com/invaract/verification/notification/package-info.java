/** The events that checks and writes give, and the sinks that carry them. */
@NullMarked
package com.invaract.verification.notification;

import org.jspecify.annotations.NullMarked;
