/** Proves what values a plan can give, with one abstract value for each column. */
@NullMarked
package com.invaract.verification.internal.proof;

import org.jspecify.annotations.NullMarked;
