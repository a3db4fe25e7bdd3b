/** What the benchmarks share. */
@NullMarked
package com.invaract.benchmarks;

import org.jspecify.annotations.NullMarked;
