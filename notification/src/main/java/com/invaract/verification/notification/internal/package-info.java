/** Not API: what the sinks of all modules share. */
@NullMarked
package com.invaract.verification.notification.internal;

import org.jspecify.annotations.NullMarked;
