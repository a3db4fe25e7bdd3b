/** Settings, retries and threads for any sink. Any release may change it. */
@NullMarked
package com.invaract.verification.notification.spi;

import org.jspecify.annotations.NullMarked;
