/** Runs the checks, and words their findings. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.spi;

import org.jspecify.annotations.NullMarked;
