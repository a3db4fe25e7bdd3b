/** Applies an organization's policies to a contract. Any release may change it. */
@NullMarked
package com.invaract.verification.spi.policy;

import org.jspecify.annotations.NullMarked;
