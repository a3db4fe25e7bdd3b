/** Runs users' regular expressions within limits of time and stack. */
@NullMarked
package com.invaract.contract.internal.regex;

import org.jspecify.annotations.NullMarked;
