/** How datasets are named, and when two names are one. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.spi.dataset;

import org.jspecify.annotations.NullMarked;
