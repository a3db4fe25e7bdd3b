/** The cost of checking rows as they are written. */
@NullMarked
package com.invaract.benchmarks.guard;

import org.jspecify.annotations.NullMarked;
