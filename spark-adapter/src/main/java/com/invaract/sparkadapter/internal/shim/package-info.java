/** All that differs between Spark versions, and all reflection and stack probes. */
@NullMarked
package com.invaract.sparkadapter.internal.shim;

import org.jspecify.annotations.NullMarked;
