/** Settings, retries and threads for any sink. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.notification.spi;

import org.jspecify.annotations.NullMarked;
