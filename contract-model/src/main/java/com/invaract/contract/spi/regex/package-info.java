/** Runs users' patterns within limits. Evolving: no release keeps it. */
@NullMarked
package com.invaract.contract.spi.regex;

import org.jspecify.annotations.NullMarked;
