/** Checks on the rows, inside the write, what the prover could not guarantee. */
@NullMarked
package com.invaract.sparkadapter.internal.guard;

import org.jspecify.annotations.NullMarked;
