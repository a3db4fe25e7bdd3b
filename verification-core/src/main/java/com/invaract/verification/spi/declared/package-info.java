/** A contract's datasets, indexed by where they are. Any release may change it. */
@NullMarked
package com.invaract.verification.spi.declared;

import org.jspecify.annotations.NullMarked;
