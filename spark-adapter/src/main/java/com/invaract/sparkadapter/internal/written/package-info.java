/** Follows each write from its check to its end, and publishes what it wrote. */
@NullMarked
package com.invaract.sparkadapter.internal.written;

import org.jspecify.annotations.NullMarked;
