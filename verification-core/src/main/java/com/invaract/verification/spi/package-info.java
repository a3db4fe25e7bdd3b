/** Runs the checks, and words their findings. Any release may change it. */
@NullMarked
package com.invaract.verification.spi;

import org.jspecify.annotations.NullMarked;
