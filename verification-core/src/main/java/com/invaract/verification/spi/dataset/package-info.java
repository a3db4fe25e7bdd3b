/** How datasets are named, and when two names are one. Any release may change it. */
@NullMarked
package com.invaract.verification.spi.dataset;

import org.jspecify.annotations.NullMarked;
