/** Applies an organization's policies to a contract. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.spi.policy;

import org.jspecify.annotations.NullMarked;
