/** A contract's datasets, indexed by where they are. Evolving: no release keeps it. */
@NullMarked
package com.invaract.verification.spi.declared;

import org.jspecify.annotations.NullMarked;
