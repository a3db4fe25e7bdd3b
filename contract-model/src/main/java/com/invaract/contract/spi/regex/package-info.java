/** Runs users' patterns within limits. Any release may change it. */
@NullMarked
package com.invaract.contract.spi.regex;

import org.jspecify.annotations.NullMarked;
