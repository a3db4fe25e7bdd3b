/** Follows each write to its end, and counts what it stored. */
@NullMarked
package com.invaract.sparkadapter.internal.metrics;

import org.jspecify.annotations.NullMarked;
